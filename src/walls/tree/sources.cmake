list(APPEND library_sources
    src/walls/tree/exact.cpp
    src/walls/tree/mesh.cpp
    src/walls/tree/segments.cpp
    src/walls/tree/tree.cpp
    src/walls/tree/tree_plan.cpp
    src/walls/tree/tree_references.cpp
    src/walls/tree/tree_splitter.cpp
)
list(APPEND fused_tables kernels/walls/tree/tree_table.cpp)
