# shellcheck shell=bash disable=SC2154
# The npm package's examples. js.sh sources this file, and puts node on PATH first.

js_examples=$root/bindings/js/examples

# install_js_examples TARBALL: it is not saved, so the lock file holds no path to it.
install_js_examples() {
    npm_install "$js_examples"
    npm --prefix "$js_examples" install --no-save --no-audit --no-fund --prefer-offline "$1" >&2
}

play_js_examples() {
    install_js_examples "$1"
    npm --prefix "$js_examples" start
}

check_js_examples() {
    install_js_examples "$1"
    npm --prefix "$js_examples" run lint
    npm --prefix "$js_examples" run build
    CHROMIUM=$(command -v "${CHROMIUM:-chromium}") || fail "the examples need chromium, or its path in CHROMIUM"
    CHROMIUM=$CHROMIUM npm --prefix "$js_examples" test
}
