# shellcheck shell=bash
# Programs write into the folder they are run from.
mkdir -p build/ci/examples
cd build/ci/examples || exit
for name in $(examples); do
    echo "-- Example: $name"
    "$root/dev" example "$name"
done

# The demo's own tests, and the check that the manual's code is the examples' code.
cd "$root" || exit
configure release TESTS EXAMPLES
build release demo_tests
ctest --test-dir build/release --tests-regex '^(demo_tests|code_in_)' --no-tests=error --output-on-failure
