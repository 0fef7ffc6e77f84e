# shellcheck shell=bash
# Programs outside the checkout use the unpacked tarball, in a folder it was not built for.
need_apt pkg-config qemu-user
rm -rf build/packages
./dev package
ls build/packages/*.nupkg "$unity_package/package.json"
go_outside
tar -xf build/packages/sightlane-*.tar.gz -C "$outside"
prefix=$outside/moved
mv "$outside"/sightlane-* "$prefix"
dpkg-deb --extract build/packages/libsightlane-dev_*.deb "$outside/deb"
diff -r "$prefix" "$outside/deb/usr"
grep -q 'Copyright.*QuantStack' "$prefix/share/doc/sightlane/THIRD_PARTY_NOTICES.md"
if grep -rIF "$root" "$prefix" || grep -rIE '#.*include.*(xsimd|intrin|arm_neon)' "$prefix"; then
    fail "the installed files depend on the checkout, xsimd or intrinsics"
fi
cd "$outside" || exit

echo "-- find_package"
CMAKE_PREFIX_PATH=$prefix cmake -S installed -B build -G Ninja
cmake --build build
build/game

echo "-- pkg-config, without exceptions and RTTI"
read -ra flags < <(PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig pkg-config --cflags --libs sightlane)
c++ -std=c++20 -fno-exceptions -fno-rtti game.cpp "${flags[@]}" -o game
./game

echo "-- A program links only what it calls"
c++ -std=c++20 -O2 only_dot.cpp "${flags[@]}" -o only_dot
./only_dot
size=$(stat --format=%s only_dot)
echo "One that calls only dot has $size bytes"
[[ $size -lt 300000 ]] || fail "that is over 300 KB"

echo "-- The whole library inside a plug-in"
c++ -shared -Wl,--no-undefined,--whole-archive "$prefix/lib/libsightlane.a" -Wl,--no-whole-archive -o plugin.so

echo "-- The back end that one binary picks on each CPU"
for cpu_and_backend in qemu64:sse2 Nehalem:sse2 SandyBridge:sse2 Haswell,-xsave:sse2 Haswell:avx2; do
    qemu-x86_64 -cpu "${cpu_and_backend%:*}" ./game 2>/dev/null | grep " on ${cpu_and_backend#*:}:"
done
