# shellcheck shell=bash
# The generated files are what the table gives, and the C# documentation is complete and well-formed.
bindings/generate.py --check
mkdir -p build/ci/bindings
mcs -unsafe -langversion:7 -warnaserror -target:library -doc:build/ci/bindings/Sightlane.xml \
    -out:build/ci/bindings/Sightlane.dll bindings/csharp/Sightlane.cs

# A build leaves the C# tests out where it finds no Mono. Here they must run.
configure quick TESTS
build quick sightlane_csharp
ctest --test-dir build/quick --tests-regex '^sightlane_csharp$' --no-tests=error --output-on-failure
