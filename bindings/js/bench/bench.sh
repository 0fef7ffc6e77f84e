# shellcheck shell=bash disable=SC2154
# The npm package's benchmark. js.sh sources this file, and builds the package first.

# run_js_bench [--check]: prints the table. With --check it lints, and compares one frame's answers with no timing.
run_js_bench() {
    local folder=$js_folder/bench
    npm_install "$folder"
    if [[ $# -gt 0 ]]; then
        (cd "$folder" && node_modules/.bin/eslint --max-warnings 0 .)
        "$folder/node_modules/.bin/tsc" --project "$folder"
    fi
    node "$folder/main.ts" "$@"
}
