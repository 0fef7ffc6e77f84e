# Replaces a list of sources with one file for each of their folders. Most of a small file's time goes to the
# standard headers. CMake's own unity build passes over files that have options, as ours do.
function(sightlane_join_by_folder list)
    set(folders ${${list}})
    list(TRANSFORM folders REPLACE "/[^/]+$" "")
    list(REMOVE_DUPLICATES folders)
    # GCC takes an included file for a header, where a lambda must not capture a type of an unnamed namespace.
    set(preamble "#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored \"-Wsubobject-linkage\"
#endif
")
    set(joined "")
    foreach(folder IN LISTS folders)
        set(includes ${${list}})
        list(FILTER includes INCLUDE REGEX "^${folder}/")
        list(TRANSFORM includes REPLACE ".+" "#include \"\\0\"\n")
        list(JOIN includes "" includes)
        file(CONFIGURE OUTPUT joined/${folder}.cpp CONTENT "${preamble}${includes}")
        list(APPEND joined "${PROJECT_BINARY_DIR}/joined/${folder}.cpp")
    endforeach()
    set(${list} ${joined} PARENT_SCOPE)
endfunction()
