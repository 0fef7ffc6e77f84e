# For SIGHTLANE_UNITY_BUILD: most of a small file's time goes to its headers. CMake's own unity build passes over
# files that have options, as ours do.

# Replaces a list of sources with one file, Unity/NAME.cpp, that includes them.
function(sightlane_join list name)
    set(includes ${${list}})
    list(TRANSFORM includes REPLACE ".+" "#include \"${PROJECT_SOURCE_DIR}/\\0\"\n")
    list(JOIN includes "" includes)
    # GCC takes an included file for a header, where a lambda must not capture a type of an unnamed namespace.
    set(content "#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored \"-Wsubobject-linkage\"
#endif
${includes}")
    # Through a variable, so that an @ in a path is left alone.
    file(CONFIGURE OUTPUT Unity/${name}.cpp CONTENT "@content@" @ONLY)
    set(${list} "${PROJECT_BINARY_DIR}/Unity/${name}.cpp" PARENT_SCOPE)
endfunction()

# Replaces a list of sources with one file for each of their folders.
function(sightlane_join_by_folder list)
    set(folders ${${list}})
    list(TRANSFORM folders REPLACE "/[^/]+$" "")
    list(REMOVE_DUPLICATES folders)
    set(joined "")
    foreach(folder IN LISTS folders)
        set(files ${${list}})
        list(FILTER files INCLUDE REGEX "^${folder}/")
        string(MAKE_C_IDENTIFIER ${folder} name)
        sightlane_join(files ${name})
        list(APPEND joined ${files})
    endforeach()
    set(${list} ${joined} PARENT_SCOPE)
endfunction()
