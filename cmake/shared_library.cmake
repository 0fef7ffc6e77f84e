# sightlane_c: the C API, compiled once more with its functions marked for export, over the static library.
add_library(sightlane_c SHARED ${c_api_sources})
add_library(sightlane::sightlane_c ALIAS sightlane_c)
target_include_directories(sightlane_c BEFORE PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
target_link_libraries(sightlane_c PRIVATE sightlane)
sightlane_warnings(sightlane_c)
set_target_properties(sightlane_c PROPERTIES
    DEFINE_SYMBOL SIGHTLANE_EXPORTS
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    WINDOWS_EXPORT_ALL_SYMBOLS OFF
    VERSION ${PROJECT_VERSION}
    # A minor release may change the structs.
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# Hidden visibility does not reach the standard library's templates, so the linker is told as well. A DLL
# exports only what is marked.
if(WIN32)
    # MinGW would write libsightlane_c.dll, which DllImport("sightlane_c") does not look for.
    set_target_properties(sightlane_c PROPERTIES PREFIX "")
elseif(APPLE)
    target_link_options(sightlane_c PRIVATE "LINKER:-exported_symbol,_sl_*")
else()
    file(CONFIGURE OUTPUT sightlane_c.map CONTENT "{ global: sl_*; local: *; };\n")
    target_link_options(sightlane_c PRIVATE "LINKER:--version-script=${PROJECT_BINARY_DIR}/sightlane_c.map")
endif()
