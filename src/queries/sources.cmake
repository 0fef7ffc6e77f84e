list(APPEND library_sources
    src/queries/explain.cpp
    src/queries/sums.cpp
)
list(APPEND exact_tables kernels/queries/sum_table.cpp)
