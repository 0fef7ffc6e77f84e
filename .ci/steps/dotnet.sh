# shellcheck shell=bash
# New .NET projects outside the checkout take the NuGet package from a folder, with no unsafe code and no library path.
rm -f build/packages/*.nupkg
./dev package
need_dotnet
go_outside
export NUGET_PACKAGES=$outside/cache
unset LD_LIBRARY_PATH
cp bindings/csharp/global.json "$outside"
c++ -std=c++20 -Iinclude examples/csharp/twin.cpp build/release/libsightlane.a -o "$outside/twin"

# build_project FOLDER OPTION...
build_project() {
    (cd "$outside/$1" && dotnet build --disable-build-servers --configuration Release --source "$root/build/packages" \
        --output out "${@:2}")
}

echo "-- Spans and vectors, then the example's frames with walls against C++'s hash"
cp examples/csharp/*.cs "$outside/dotnet"
build_project dotnet
dotnet "$outside/dotnet/out/Game.dll" "$outside/twin"

echo "-- The DLL exports the C API, and needs nothing that Windows lacks"
dll=$outside/dotnet/out/runtimes/win-x64/native/sightlane_c.dll
cmake -DOBJDUMP="$mingw-objdump" -DLIBRARY="$dll" -P tests/c_api/check_symbols.cmake
diff <("$mingw-objdump" -p "$dll" | sed -n 's/.*DLL Name: //p' | sort) <(printf '%s\n' KERNEL32.dll msvcrt.dll)

echo "-- The manual's program with Sightlane.cs, which gives no warning where nullable references are checked"
cp "$outside/dotnet/Game.csproj" "$outside/dotnet_manual"
build_project dotnet_manual -p:Binding="$root/bindings/csharp/Sightlane.cs"
cp "$native/libsightlane_c.so" "$outside/dotnet_manual/out"
dotnet "$outside/dotnet_manual/out/Game.dll" | diff "$outside/dotnet_manual/output.txt" -

echo "-- Without the tools, ./dev package says what it leaves out"
left_out=$(
    unset SIGHTLANE_NEED_ALL
    # shellcheck disable=SC2317 # make_nuget_package calls it
    has_dotnet() { false; }
    make_nuget_package 2>&1
)
grep 'left out the NuGet package' <<<"$left_out"
