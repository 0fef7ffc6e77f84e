# shellcheck shell=bash
# Installs what ./dev and CI need: from apt where there is one, and from conda-forge into build/deps.
# What cannot be installed is named. A missing tool stops the command; CMake decides about a missing library.
deps=${root:?}/build/deps
export CMAKE_PREFIX_PATH=$deps${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}
export PATH=$PATH:$deps/bin

say() { echo "dev: $*" >&2; }
fail() { say "$@" && exit 1; }
have() { command -v "$1" >/dev/null; }

# Stops because this machine cannot do the job, which CI reports as "not run". 69 is sysexits.h's EX_UNAVAILABLE.
unavailable() { say "$@" && exit 69; }

# CI's steps set SIGHTLANE_NEED_ALL, so that none passes by leaving out what needs a package.
lacking() { if [[ -n ${SIGHTLANE_NEED_ALL:-} ]]; then unavailable "$@"; else say "$@"; fi; }

apt_get() {
    local as_root=(env)
    [[ $EUID -eq 0 ]] || as_root=(sudo env)
    "${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@" </dev/null
}

need_apt() {
    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$package" 2>/dev/null) == ?i* ]] || missing+=("$package")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0
    if have apt-get && { [[ $EUID -eq 0 ]] || have sudo; }; then
        say "installing with apt: ${missing[*]}"
        # One unreachable source fails the update, and is no reason not to try.
        apt_get update >&2 || true
        apt_get install --yes --no-install-recommends "${missing[@]}" >/dev/null && return
    fi
    lacking "cannot install these Debian packages here; you need them or their like: ${missing[*]}"
}

# need_conda_in PREFIX PACKAGE...
need_conda_in() {
    local prefix=$1 package verb=install missing=()
    shift
    for package in "$@"; do
        ls "$prefix/conda-meta/${package%%[<=>]*}"-[0-9]*.json &>/dev/null || missing+=("$package")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0
    if have micromamba; then
        say "installing from conda-forge into $prefix: ${missing[*]}"
        [[ -d $prefix/conda-meta ]] || verb=create
        micromamba "$verb" --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
            "${missing[@]}" >&2 && return
    fi
    lacking "cannot install these conda-forge packages (that takes micromamba on PATH); you need them or their" \
        "like: ${missing[*]}"
}

need_conda() { need_conda_in "$deps" "$@"; }

# use_toolchain NAME PACKAGE...: puts compilers from conda-forge first on PATH, and sets `toolchain` to their
# folder. Each has its own, since they clash with each other and with the system's.
use_toolchain() {
    toolchain=$deps/toolchains/$1
    need_conda_in "$toolchain" "${@:2}"
    [[ $PATH == "$toolchain/bin:"* ]] || PATH=$toolchain/bin:$PATH
}

# need_listed FILE...: a line of a file is `apt PACKAGE` or `conda PACKAGE`. A file need not exist.
need_listed() {
    local file source package apt=() conda=()
    for file in "$@"; do
        [[ -f $file ]] || continue
        while read -r source package _ || [[ -n $source ]]; do
            case $source in
            apt) apt+=("$package") ;;
            conda) conda+=("$package") ;;
            "" | "#"*) ;;
            *) fail "$file: a line starts with 'apt' or 'conda', not '$source'" ;;
            esac
        done <"$file"
    done
    [[ ${#apt[@]} -eq 0 ]] || need_apt "${apt[@]}"
    [[ ${#conda[@]} -eq 0 ]] || need_conda "${conda[@]}"
}

# need_tool COMMAND APT_PACKAGE...
need_tool() {
    have "$1" || need_apt "${@:2}"
    have "$1" || unavailable "$1 is missing: install it and run this again"
}

# Debian 12 has no ruff. One release is named because they format differently.
need_ruff() {
    have ruff || need_conda ruff=0.16
    need_tool ruff
}

need_tools_for() {
    [[ -n ${CXX:-} ]] || need_tool c++ g++
    need_tool cmake cmake
    need_tool ninja ninja-build
    # Without micromamba, CMake fetches xsimd with git.
    have micromamba || have git || need_apt git ca-certificates
    case $1 in *clang* | lint | sanitize | thread | fuzz) need_tool clang++ clang ;; esac
    case $1 in
    sanitize | thread | fuzz) need_apt libclang-rt-dev ;;
    neon*)
        need_tool aarch64-linux-gnu-g++ g++-aarch64-linux-gnu
        need_tool qemu-aarch64 qemu-user
        ;;
    i686)
        need_tool i686-linux-gnu-g++ g++-i686-linux-gnu
        need_tool qemu-i386 qemu-user
        ;;
    armhf)
        need_tool arm-linux-gnueabihf-g++ g++-arm-linux-gnueabihf
        need_tool qemu-arm qemu-user
        ;;
    wasm)
        # Debian's is too old for C++20, and conda-forge's 4.0.9 cannot link optimised programs.
        use_toolchain emscripten emscripten=3.1.58
        have emcc || unavailable "this needs Emscripten 3.1.58. Put micromamba on PATH, and ./dev installs it in" \
            "build/deps (2 GB); or put your own emcc and node on PATH"
        ;;
    windows)
        need_tool x86_64-w64-mingw32-g++-posix g++-mingw-w64-x86-64-posix
        need_tool wine wine wine64
        ;;
    esac
}
