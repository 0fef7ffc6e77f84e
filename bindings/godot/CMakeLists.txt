# The add-on's native library, and the C++ twin of its test of hashes. `./dev godot` builds them.
include(GenerateExportHeader)

add_library(sightlane_godot MODULE EXCLUDE_FROM_ALL
    native/agents.cpp native/arguments.cpp native/crowds.cpp native/engine.cpp native/extension.cpp native/walls.cpp)
target_link_libraries(sightlane_godot PRIVATE sightlane::sightlane)
generate_export_header(sightlane_godot EXPORT_FILE_NAME export.h)
target_include_directories(sightlane_godot SYSTEM PRIVATE ${SIGHTLANE_GODOT_INTERFACE} ${CMAKE_CURRENT_BINARY_DIR})
sightlane_warnings(sightlane_godot)
set_target_properties(sightlane_godot PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
# With the C++ runtime inside, it loads on a player's machine whatever that has.
target_link_options(sightlane_godot PRIVATE -s LINKER:--gc-sections,--exclude-libs,ALL
    "$<IF:$<BOOL:${WIN32}>,-static,-static-libstdc++;-static-libgcc>")

add_executable(sightlane_godot_twin EXCLUDE_FROM_ALL tests/twin.cpp)
target_link_libraries(sightlane_godot_twin PRIVATE sightlane::sightlane)
sightlane_warnings(sightlane_godot_twin)
