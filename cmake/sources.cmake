# Each folder of src/ lists its files, and its tables under kernels/, which are compiled once for each instruction
# set. Each file is an object of its own, so a program links only what it calls.
set(library_sources "")
set(exact_tables "")
set(fused_tables "")
foreach(folder core batch walls walls/cast walls/tiles walls/terrain walls/tree walls/shapes fog outline scene search queries tracking c_api)
    include(src/${folder}/sources.cmake)
endforeach()

# Matches the files that the demo links without.
set(unused_by_demo
    "^(src|kernels)/(batch/(geometry|layouts|prompts|triggers)|c_api|fog|layouts|queries|tracking|walls/(shapes|terrain|tree))[/.]")
