# For SIGHTLANE_UNITY_BUILD: most of a small file's time goes to its headers. CMake's own unity build passes over
# files that have options, as ours do.

# Writes Unity/NAME.cpp, which includes a list of sources, and replaces the list with it. An empty list stays empty.
function(sightlane_write_unit list name)
    set(includes ${${list}})
    if(NOT includes)
        return()
    endif()
    # By the include path, so that a compiler cache sees the same file in every checkout.
    list(TRANSFORM includes REPLACE ".+" "#include \"\\0\"\n")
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

# Joins a list of sources. Those that the demo does not use get a file of their own, so that a tree built with
# SIGHTLANE_DEMO_ONLY keeps all its objects when the rest is added.
function(sightlane_join list name)
    set(used ${${list}})
    set(unused ${${list}})
    list(FILTER used EXCLUDE REGEX "${unused_by_demo}")
    list(FILTER unused INCLUDE REGEX "${unused_by_demo}")
    sightlane_write_unit(used ${name})
    sightlane_write_unit(unused ${name}_beyond_demo)
    set(${list} ${used} ${unused} PARENT_SCOPE)
endfunction()

# Joins the sources of each folder of src/, subfolders included.
function(sightlane_join_by_folder list)
    set(folders ${${list}})
    list(TRANSFORM folders REPLACE "^(src/[^/]+)/.+" "\\1")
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
