sightlane_add_test_folder(
    tracking_bursts_test.cpp
    tracking_controls_test.cpp
    tracking_defaults_test.cpp
    tracking_features_test.cpp
    tracking_files_test.cpp
    tracking_model_test.cpp
    tracking_refusals_test.cpp
    tracking_saved_test.cpp
    tracking_sizes_test.cpp
    tracking_smoke_test.cpp
    tracking_state_test.cpp
    tracking_test.cpp
    visibility_radius_test.cpp
)

# The saved files are compiled in, since an emulator or a browser may have no file system.
foreach(name IN ITEMS version1_2d version1_3d version2_2d version2_3d)
    file(READ saved/${name}.bin hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    file(CONFIGURE OUTPUT ${name}.inc CONTENT "${bytes}\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS saved/${name}.bin)
endforeach()
target_include_directories(sightlane_tests_tracking PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
