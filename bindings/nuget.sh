# shellcheck shell=bash
# The NuGet package, for ./dev.
nuget=${root:?}/build/nuget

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

# Prints what this machine lacks and cannot install, if anything.
nuget_obstacle() {
    if [[ $(uname -sm) != "Linux x86_64" ]]; then
        echo "a Linux x86-64 machine"
    elif ! need_dotnet; then
        echo "the .NET 8 SDK"
    else
        have "${mingw:?}-g++-posix" || need_apt g++-mingw-w64-x86-64-posix
        have "$mingw-g++-posix" || echo MinGW
    fi
}

# Takes the Linux library from build/release.
make_nuget_package() {
    local obstacle version
    obstacle=$(nuget_obstacle)
    if [[ -n $obstacle ]]; then
        lacking "left out the NuGet package, which needs $obstacle"
        return
    fi
    need_dotnet
    build_for_windows nuget/windows sightlane_c
    "$mingw-strip" -o "$nuget/sightlane_c.dll" "$nuget/windows/bin/sightlane_c.dll"
    strip -o "$nuget/libsightlane_c.so" "$root/build/release/libsightlane_c.so"
    # The DLL has MinGW's runtime inside it.
    cp "${mingw_notices:?}" "$nuget/MINGW_NOTICES.txt"

    version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$nuget/windows/CMakeCache.txt")
    # There is nothing to restore, so a local folder stands in for the package sources.
    (cd "$root/bindings/csharp" && dotnet pack --disable-build-servers --source "$nuget/windows/bin" \
        --artifacts-path "$nuget/dotnet" --output "$root/build/packages" -p:Version="$version" -p:Native="$nuget")
}
