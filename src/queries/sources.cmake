list(APPEND library_sources
    src/queries/reasons.cpp
    src/queries/pair_sums.cpp
)
list(APPEND exact_tables kernels/queries/sum_table.cpp)
