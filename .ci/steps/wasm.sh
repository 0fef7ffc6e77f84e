# shellcheck shell=bash
./dev test wasm
need_tools_for wasm
node build/wasm/bin/sightlane_golden.js --gtest_list_tests | grep -x 'Back ends: scalar wasm'

echo "-- Without SIMD, nothing is compiled for it and a call does not look for it"
cmake --preset wasm -B build/wasm-scalar -DSIGHTLANE_WASM_SIMD=OFF -DSIGHTLANE_UNITY_BUILD=OFF \
    -DBUILD_TESTING=OFF -DSIGHTLANE_BUILD_EXAMPLES=OFF
object=CMakeFiles/sightlane.dir/src/batch/vision.cpp.o
ninja -C build/wasm-scalar "$object"
tables=$(llvm-nm --undefined-only --demangle "build/wasm-scalar/$object" | grep _tables_)
if grep -e -msimd128 build/wasm-scalar/compile_commands.json || grep -v '_scalar$' <<<"$tables"; then
    fail "SIGHTLANE_WASM_SIMD=OFF leaves SIMD in"
fi
