list(APPEND library_sources
    src/scene/pair_list.cpp
    src/scene/scene.cpp
)
list(APPEND exact_tables kernels/scene/sort_table.cpp)
