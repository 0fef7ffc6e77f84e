# shellcheck shell=bash
# Programs write into the folder they are run from.
mkdir -p build/ci/examples
cd build/ci/examples || exit
for name in $(examples); do
    echo "-- Example: $name"
    "$root/dev" example "$name"
done
