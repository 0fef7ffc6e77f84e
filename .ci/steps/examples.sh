# shellcheck shell=bash
# Programs write into the folder they are run from.
mkdir -p build/ci/examples
cd build/ci/examples || exit
for name in $(examples); do
    echo "-- Example: $name"
    "$root/dev" example "$name"
done

# The examples' own tests. The manual quotes their code, so all of it must be built.
cd "$root" || exit
need_apt libgtest-dev
configure quick TESTS EXAMPLES
check_sources compiled build/quick '*.cpp' examples
check_sources compiled build/quick '*.c' examples
build quick examples/all
ctest --test-dir build/quick/examples --no-tests=error --output-on-failure
