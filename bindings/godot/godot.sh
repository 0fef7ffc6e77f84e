# shellcheck shell=bash
# ./dev godot: builds the add-on's zip, and tests, times or plays it in a new project.
godot_source=${root:?}/bindings/godot
godot_build=$root/build/godot
godot_zip=$root/build/packages/sightlane-godot.zip

# Debian 12 has only Godot 3, and Godot 4 needs a newer C library. So this unpacks Debian testing's, with all that
# it needs, into a folder of its own, and starts it through its own loader. Nothing on the host changes.
fetch_godot() {
    local folder=${deps:?}/godot mirror keys deb
    godot_root=$folder/root
    godot_libraries=$godot_root/usr/lib/x86_64-linux-gnu
    godot_loader=("$godot_libraries/ld-linux-x86-64.so.2" --library-path "$godot_libraries:$godot_libraries/pulseaudio")
    [[ ! -e $folder/complete ]] || return 0
    have apt-get || unavailable "this needs Godot 4.4 or newer on PATH as 'godot'; without apt it cannot be fetched"
    say "fetching Godot 4 from Debian testing into $folder (180 MB)"
    need_apt debian-archive-keyring
    mkdir -p "$folder"/{lists/partial,cache/archives/partial,empty,root}
    # shellcheck disable=SC2016 # apt expands it
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' |
        awk '$1 ~ /debian/ && $1 !~ /security/ && !found++ { print $1 }')
    [[ -n $mirror ]] || unavailable "apt names no Debian mirror to fetch Godot from; put Godot 4.4 or newer on PATH"
    keys=$(dpkg -L debian-archive-keyring | grep -m 1 'debian-archive-keyring.gpg$')
    echo "deb [signed-by=$keys] $mirror forky main" >"$folder/sources.list"
    : >"$folder/status"
    local apt=(apt-get -qq -o "Dir::Etc::sourcelist=$folder/sources.list" -o "Dir::Etc::sourceparts=$folder/empty"
        -o "Dir::State::lists=$folder/lists" -o "Dir::Cache=$folder/cache" -o "Dir::State::status=$folder/status"
        -o "Dir::State::extended_states=$folder/states" -o Debug::NoLocking=1)
    { "${apt[@]}" update && "${apt[@]}" install -y -d --no-install-recommends godot godot-template-release; } >&2 ||
        unavailable "cannot fetch Godot from Debian testing; put Godot 4.4 or newer on PATH"
    for deb in "$folder"/cache/archives/*.deb; do dpkg -x "$deb" "$godot_root"; done
    rm -rf "$folder/cache" "$folder/lists"
    touch "$folder/complete"
}

find_godot() {
    if have godot && [[ $(godot --headless --version 2>/dev/null) == 4.* ]]; then
        godot_command=(godot)
    else
        fetch_godot
        godot_command=("${godot_loader[@]}" "$godot_root/usr/bin/godot")
        say "there is no Godot 4 on PATH, so this uses the private copy in $godot_root"
    fi
    say "Godot $(run_godot --headless --version)"
}

# With a home of its own, it leaves the user's settings alone.
in_godot_home() {
    env -u XDG_CONFIG_HOME -u XDG_DATA_HOME -u XDG_CACHE_HOME HOME="$godot_build/home" GODOT_SILENCE_ROOT_WARNING=1 "$@"
}
run_godot() { in_godot_home "${godot_command[@]}" "$@"; }

build_godot_zip() {
    local interface=$godot_build/interface addon=$godot_build/zip/sightlane
    mkdir -p "$interface/new" "$(dirname "$godot_zip")"
    (cd "$interface/new" && run_godot --headless --dump-gdextension-interface >/dev/null)
    cmake -E copy_if_different "$interface/new/gdextension_interface.h" "$interface"
    rm -rf "$addon" "$godot_zip"
    mkdir -p "$addon/bin"
    cp -r "$godot_source/addon/." "$root/THIRD_PARTY_NOTICES.md" "$addon"
    configure quick "-DSIGHTLANE_GODOT_INTERFACE=$interface"
    build quick sightlane_godot
    cp "$root/build/quick/bindings/godot/libsightlane_godot.so" "$addon/bin"
    build_for_windows godot/windows sightlane_godot "-DSIGHTLANE_GODOT_INTERFACE=$interface"
    cp "$godot_build/windows/bindings/godot/libsightlane_godot.dll" "$addon/bin"
    cp "${mingw_notices:?}" "$addon/bin/MINGW_NOTICES.txt"
    (cd "$addon/.." && cmake -E tar cf "$godot_zip" --format=zip sightlane)
    say "unpack $godot_zip into your project's addons folder"
}

# expect_clean_run LOG_NAME COMMAND...: Godot exits with 0 after most errors, so its output decides too. The tests
# provoke errors and judge them, so of their output only what follows their last line counts.
expect_clean_run() {
    local log=$godot_build/$1.log
    if ! "${@:2}" &>"$log" || tac "$log" | sed '/tests passed/,$d' | grep -E '^(SCRIPT )?(ERROR|WARNING)'; then
        cat "$log" >&2
        fail "Godot's run '$1' failed"
    fi
}

# Sets `project` to a new project that holds the zip and the tests, as a user's would.
make_godot_project() {
    project=$godot_build/project
    rm -rf "$project"
    mkdir -p "$project/addons" "$project/.godot"
    cp -r "$godot_source/tests/project/." "$project"
    (cd "$project/addons" && cmake -E tar xf "$godot_zip")
    # Godot aborts at the end of a headless import in which it first finds an extension.
    echo res://addons/sightlane/sightlane.gdextension >"$project/.godot/extension_list.cfg"
    expect_clean_run import run_godot --headless --path "$project" --import
}

check_godot_scripts() {
    local docs=$godot_build/docs
    expect_clean_run strict run_godot --headless --path "$project" --script lint/make_strict.gd
    expect_clean_run scripts run_godot --headless --path "$project" --script lint/load_all.gd
    printf 'extends Node\nvar untyped = 1\n' >"$project/untyped.gd"
    ! run_godot --headless --path "$project" --check-only --script untyped.gd &>/dev/null ||
        fail "an untyped declaration is no error"
    rm "$project/untyped.gd"

    rm -rf "$docs"
    mkdir -p "$docs"
    expect_clean_run docs run_godot --headless --path "$project" --doctool "$docs" --gdscript-docs res://addons/sightlane
    expect_clean_run help run_godot --headless --path "$project" --script lint/check_help.gd -- "$docs"
}

# The game finds its pack by the name of the running file, which here is the loader.
check_godot_export() {
    local game=$godot_build/game
    fetch_godot
    rm -rf "$game"
    mkdir -p "$game"
    sed -i "s|@TEMPLATE@|$godot_root/usr/bin/godot-template-release|" "$project/export_presets.cfg"
    expect_clean_run export in_godot_home "${godot_loader[@]}" "$godot_root/usr/bin/godot" --headless --path "$project" \
        --export-release Linux "$game/game.x86_64"
    cp "${godot_loader[0]}" "$game/run"
    mv "$game/game.pck" "$game/run.pck"
    (cd "$game" && expect_clean_run game in_godot_home timeout 300 ./run "${godot_loader[@]:1}" ./game.x86_64 "$@")
    tail -n 1 "$godot_build/game.log"
}

check_godot() {
    local scene tests
    build quick sightlane_godot_twin
    tests=(--headless --fixed-fps 60 -- "$("$root/build/quick/bin/sightlane_godot_twin")")
    "${mingw:?}-objdump" -p "$project/addons/sightlane/bin/libsightlane_godot.dll" >"$godot_build/dll.txt"
    grep -q sightlane_init "$godot_build/dll.txt" || fail "the Windows library does not export its entry point"
    ! grep 'DLL Name' "$godot_build/dll.txt" | grep -viE 'kernel32|msvcrt' || fail "the Windows library needs those files"
    check_godot_scripts
    for scene in stealth_2d/stealth_2d yard_3d/yard_3d; do
        expect_clean_run editor run_godot --headless --path "$project" --editor --quit-after 120 \
            "res://addons/sightlane/examples/$scene.tscn"
    done
    expect_clean_run tests in_godot_home timeout 300 "${godot_command[@]}" --path "$project" "${tests[@]}"
    tail -n 1 "$godot_build/tests.log"
    check_godot_export "${tests[@]}"
}

run_godot_addon() {
    [[ $# -eq 0 || $* =~ ^--(check|bench|play|play-3d)$ ]] || fail "./dev godot takes one of --check, --bench, --play and --play-3d"
    mkdir -p "$godot_build/home"
    find_godot
    build_godot_zip
    [[ $# -gt 0 ]] || return 0
    make_godot_project
    case $1 in
    --check) check_godot ;;
    --bench) run_godot --headless --fixed-fps 60 --path "$project" res://bench/bench.tscn ;;
    --play) run_godot --path "$project" res://addons/sightlane/examples/stealth_2d/stealth_2d.tscn ;;
    --play-3d) run_godot --path "$project" res://addons/sightlane/examples/yard_3d/yard_3d.tscn ;;
    esac
}
