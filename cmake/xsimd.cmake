# Defines sightlane_xsimd from the first of: an installed xsimd, conda-forge's package, the pinned upstream
# commit. Only the headers are taken, so that a parent project's own `xsimd` target is left alone.
set(xsimd_minimum 14.1)
set(xsimd_pinned 14.2.0)
set(xsimd_pinned_commit 80c23624ce008d937da7e845e528e82ce0cbf4e0)

# Sets `result` to the version of the headers under `include_dir` if they are new enough, else to "".
function(sightlane_usable_xsimd result include_dir)
    set(${result} "" PARENT_SCOPE)
    set(header ${include_dir}/xsimd/config/xsimd_config.hpp)
    if(EXISTS ${header})
        file(STRINGS ${header} parts REGEX "^#define XSIMD_VERSION_(MAJOR|MINOR|PATCH) ")
        list(TRANSFORM parts REPLACE "[^0-9]" "")
        list(JOIN parts "." version)
        if(version VERSION_GREATER_EQUAL xsimd_minimum)
            set(${result} ${version} PARENT_SCOPE)
        endif()
    endif()
endfunction()

function(sightlane_use_xsimd include_dir)
    if(CMAKE_CROSSCOMPILING)
        # The folder may hold the host's C library too.
        file(COPY "${include_dir}/xsimd" DESTINATION ${PROJECT_BINARY_DIR}/_deps/xsimd-headers)
        set(include_dir ${PROJECT_BINARY_DIR}/_deps/xsimd-headers)
    endif()
    target_include_directories(sightlane_xsimd SYSTEM INTERFACE "${include_dir}")
endfunction()

# Leaves the calling function if `include_dir` will do.
macro(sightlane_accept_xsimd include_dir origin)
    sightlane_usable_xsimd(version "${include_dir}")
    if(version)
        message(STATUS "Sightlane: xsimd ${version}, ${origin} (${include_dir})")
        sightlane_use_xsimd("${include_dir}")
        return()
    endif()
endmacro()

function(sightlane_find_xsimd)
    if(SIGHTLANE_XSIMD_INCLUDE_DIR)
        sightlane_accept_xsimd("${SIGHTLANE_XSIMD_INCLUDE_DIR}" "as given")
        message(FATAL_ERROR "SIGHTLANE_XSIMD_INCLUDE_DIR (${SIGHTLANE_XSIMD_INCLUDE_DIR}) does not hold "
            "xsimd/xsimd.hpp of version ${xsimd_minimum} or newer.")
    endif()

    # Headers suit any target, so a cross build may take the host's.
    find_path(installed xsimd/xsimd.hpp HINTS ${xsimd_ROOT} ENV xsimd_ROOT PATH_SUFFIXES include
        CMAKE_FIND_ROOT_PATH_BOTH NO_CACHE)
    sightlane_accept_xsimd("${installed}" "installed")

    set(prefix ${PROJECT_BINARY_DIR}/_deps/xsimd-conda)
    find_program(micromamba micromamba NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
    if(micromamba AND NOT EXISTS ${prefix}/conda-meta)
        message(STATUS "Sightlane: installing xsimd ${xsimd_pinned} from conda-forge into ${prefix}")
        execute_process(COMMAND ${micromamba} create --yes --quiet --no-deps --prefix ${prefix}
            --override-channels --channel conda-forge xsimd=${xsimd_pinned} RESULT_VARIABLE failure)
        if(failure)
            message(STATUS "Sightlane: micromamba could not install xsimd")
            file(REMOVE_RECURSE ${prefix})
        endif()
    endif()
    sightlane_accept_xsimd("${prefix}/include" "from conda-forge")
    sightlane_accept_xsimd("${prefix}/Library/include" "from conda-forge")

    message(STATUS "Sightlane: fetching xsimd ${xsimd_pinned} with git. Without a network, set "
        "SIGHTLANE_XSIMD_INCLUDE_DIR to a copy of version ${xsimd_minimum} or newer.")
    include(FetchContent)
    # include/ has no CMakeLists.txt, so xsimd's own build is not added.
    FetchContent_Declare(sightlane_xsimd GIT_REPOSITORY https://github.com/xtensor-stack/xsimd.git
        GIT_TAG ${xsimd_pinned_commit} SOURCE_SUBDIR include)
    FetchContent_MakeAvailable(sightlane_xsimd)
    sightlane_accept_xsimd("${sightlane_xsimd_SOURCE_DIR}/include" "from upstream")
    message(FATAL_ERROR "${sightlane_xsimd_SOURCE_DIR} does not hold xsimd ${xsimd_minimum} or newer.")
endfunction()

set(SIGHTLANE_XSIMD_INCLUDE_DIR "" CACHE PATH "The folder that holds xsimd/xsimd.hpp; empty to find or fetch it")
add_library(sightlane_xsimd INTERFACE IMPORTED)
sightlane_find_xsimd()
