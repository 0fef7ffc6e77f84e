# shellcheck shell=bash disable=SC2154
# `./dev js`: the npm package. ./dev sources this file.

js_folder=$root/bindings/js
js_package=$root/build/js/package
# shellcheck source=bindings/js/bench/bench.sh
source "$js_folder/bench/bench.sh"
# shellcheck source=bindings/js/examples/examples.sh
source "$js_folder/examples/examples.sh"
# shellcheck source=bindings/js/tests/check.sh
source "$js_folder/tests/check.sh"

# npm_install FOLDER: the versions of its lock file, unless they are there already.
npm_install() {
    [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] || npm --prefix "$1" ci --no-audit --no-fund >&2
}

js_tool() { "$js_folder/node_modules/.bin/$1" "${@:2}"; }

# Leaves the package's files in $js_package, and node and npm on PATH.
build_js_package() {
    need_tools_for wasm
    [[ -f $root/build/wasm/build.ninja ]] || configure wasm
    build wasm sightlane_js_wasm sightlane_js_scalar
    npm_install "$js_folder"
    rm -rf "$js_package"
    js_tool tsc --project "$js_folder" --outDir "$js_package/dist" >&2
    cp "$root"/build/wasm/bin/sightlane{,-scalar}.wasm "$js_package/dist"
    cp "$js_folder"/{package.json,README.md} "$root/THIRD_PARTY_NOTICES.md" "$js_package"
    npm --prefix "$js_package" pkg delete devDependencies prettier
}

# Prints the tarball's path.
pack_js_package() {
    mkdir -p "$root/build/packages"
    echo "$root/build/packages/$(cd "$js_package" && npm pack --silent --pack-destination "$root/build/packages")"
}

run_js_package() {
    local tarball
    [[ $* =~ ^(--check|--bench|--play)?$ ]] || fail "./dev js takes one of: --check, --bench, --play"
    build_js_package
    tarball=$(pack_js_package)
    case ${1:-} in
    --check) check_js_package "$tarball" ;;
    --bench) run_js_bench ;;
    --play) play_js_examples "$tarball" ;;
    *) echo "$tarball" ;;
    esac
}
