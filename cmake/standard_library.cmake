# Some standard libraries take -std=c++20 and lack std::bit_cast, which would give an error in every other file.
include(CheckCXXSourceCompiles)

function(sightlane_check_standard_library)
    set(CMAKE_REQUIRED_QUIET ON)
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    check_cxx_source_compiles("#include <bit>\nint main() { return std::bit_cast<int>(0.0F); }" SIGHTLANE_HAS_BIT_CAST)
    if(NOT SIGHTLANE_HAS_BIT_CAST)
        # So that a tree whose flags are then mended is asked again.
        unset(SIGHTLANE_HAS_BIT_CAST CACHE)
        message(FATAL_ERROR "Sightlane needs C++20's std::bit_cast, which this compiler's standard library lacks. "
            "Use libstdc++ 11, libc++ 14, Android NDK r26 or newer.")
    endif()
endfunction()

sightlane_check_standard_library()
