# shellcheck shell=bash
# The NuGet package and the Unity package, for ./dev.
native=${root:?}/build/csharp
unity_package=$root/build/packages/com.sightlane.csharp

# Version 8, because later ones must download what it takes to build for .NET Standard.
has_dotnet() { dotnet --list-sdks 2>/dev/null | grep '^8\.' >/dev/null; }

need_dotnet() {
    export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=0 \
        DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
    has_dotnet && return
    need_conda dotnet-sdk=8 dotnet-runtime=8
    export DOTNET_ROOT=${deps:?}/lib/dotnet
    PATH=$DOTNET_ROOT:$PATH
    has_dotnet
}

# Prints what this machine lacks for the native libraries and cannot install, if anything.
native_obstacle() {
    if [[ $(uname -sm) != "Linux x86_64" ]]; then
        echo "a Linux x86-64 machine"
    else
        have "${mingw:?}-g++-posix" || need_apt g++-mingw-w64-x86-64-posix
        have "$mingw-g++-posix" || echo MinGW
    fi
}

# Takes the Linux library from build/release.
gather_native_libraries() {
    build_for_windows csharp/windows sightlane_c
    "$mingw-strip" -o "$native/sightlane_c.dll" "$native/windows/bin/sightlane_c.dll"
    strip -o "$native/libsightlane_c.so" "$root/build/release/libsightlane_c.so"
    # The DLL has MinGW's runtime inside it.
    cp "${mingw_notices:?}" "$native/MINGW_NOTICES.txt"
}

native_version() { sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$native/windows/CMakeCache.txt"; }

make_nuget_package() {
    if ! need_dotnet; then
        lacking "left out the NuGet package, which needs the .NET 8 SDK"
        return
    fi
    # There is nothing to restore, so a local folder stands in for the package sources.
    (cd "$root/bindings/csharp" && dotnet pack --disable-build-servers --source "$native/windows/bin" \
        --artifacts-path "$native/dotnet" --output "$root/build/packages" -p:Version="$(native_version)" \
        -p:Native="$native")
}

make_unity_package() {
    need_tool python3 python3
    rm -rf "$unity_package"
    (cd "$root/bindings" && python3 -m unity.package "$(native_version)" "$native" "$unity_package")
}

make_csharp_packages() {
    local obstacle
    obstacle=$(native_obstacle)
    if [[ -n $obstacle ]]; then
        lacking "left out the NuGet package and the Unity package, which need $obstacle"
        return
    fi
    gather_native_libraries
    make_nuget_package
    make_unity_package
}
