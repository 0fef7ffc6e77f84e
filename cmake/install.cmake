# Installs the headers, the libraries, a CMake package and sightlane.pc. All paths are relative to the file
# that holds them, so the installed tree can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/sightlane)
set(pkgconfig_dir ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(libraries sightlane)
if(TARGET sightlane_c)
    list(APPEND libraries sightlane_c)
    install(FILES bindings/csharp/Sightlane.cs DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/sightlane)
endif()
install(TARGETS ${libraries} EXPORT sightlane INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/sightlane TYPE INCLUDE)
install(FILES THIRD_PARTY_NOTICES.md DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/sightlane)

# There is no dependency to find, so the exported targets are the whole package. They get a file of their own
# name because that file loads every NAME-*.cmake beside it.
install(EXPORT sightlane NAMESPACE sightlane:: FILE sightlane-targets.cmake DESTINATION ${package_dir})
file(CONFIGURE OUTPUT sightlane-config.cmake @ONLY
    CONTENT "include(\"\${CMAKE_CURRENT_LIST_DIR}/sightlane-targets.cmake\")\n")
write_basic_package_version_file(sightlane-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/sightlane-config.cmake ${PROJECT_BINARY_DIR}/sightlane-config-version.cmake
    DESTINATION ${package_dir})

# A C program links with the C driver, which does not add the C++ runtime.
set(runtime_libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER runtime_libraries INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
list(REMOVE_DUPLICATES runtime_libraries)
list(TRANSFORM runtime_libraries PREPEND -l)
list(JOIN runtime_libraries " " runtime_libraries)
file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/sightlane.pc.in sightlane.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/sightlane.pc DESTINATION ${pkgconfig_dir})

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
        list(APPEND CPACK_GENERATOR DEB)
    endif()
    set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
    set(CPACK_PACKAGE_VENDOR Sightlane)
    set(CPACK_PACKAGE_CONTACT "The Sightlane project")
    set(CPACK_PACKAGE_DESCRIPTION "Headers and libraries for vector maths and vision cones over many agents.")
    set(CPACK_DEBIAN_PACKAGE_NAME libsightlane-dev)
    set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6, libstdc++6")
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_SOURCE_IGNORE_FILES "/\\.git" "^${PROJECT_SOURCE_DIR}/build")
    set(CPACK_VERBATIM_VARIABLES ON)
    include(CPack)
endif()
