# shellcheck shell=bash disable=SC2154
# `./dev js --check`. js.sh sources this file, and builds the package first.

# What C++ answers, for the tests to compare.
print_js_answers() {
    local source program=$root/build/js/answers.cjs
    build wasm sightlane
    for source in "$root/tests/c_api/csharp/answers.cpp" "$js_folder/tests/frame.cpp"; do
        em++ -std=c++20 -I"$root/include" -I"$root/tests" "$source" "$root/tests/support/random.cpp" \
            "$root/build/wasm/libsightlane.a" -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -o "$program"
        node "$program"
    done
}

# test_js_package TARBALL: in a new project, as a user gets it.
test_js_package() (
    local project=$root/build/js/project
    rm -rf "$project"
    cp -r "$js_folder/tests" "$project"
    cd "$project" || exit
    cp "$root/tests/c_api/kernels.inc" .
    echo '{"private": true, "type": "module"}' >package.json
    npm install --no-audit --no-fund "$1"
    js_tool tsc --strict --noEmit --target es2022 --module nodenext consumer.ts
    print_js_answers >answers.txt
    node --expose-gc --no-concurrent-recompilation --test --test-concurrency=1 ./*.test.js
)

# The examples and the benchmark run eslint and tsc themselves.
lint_js() (
    cd "$js_folder" || exit
    js_tool eslint --max-warnings 0 .
    js_tool prettier --check .
)

check_js_size() {
    local most=450000 bytes
    bytes=$(gzip -9 <"$js_package/dist/sightlane.wasm" | wc -c)
    echo "sightlane.wasm is $bytes bytes gzipped"
    ((bytes <= most)) || fail "that is over $most"
}

# check_js_package TARBALL
check_js_package() {
    test_js_package "$1"
    lint_js
    need_tool "${CHROMIUM:-chromium}" chromium
    check_js_examples "$1"
    run_js_bench --check
    check_js_size
}
