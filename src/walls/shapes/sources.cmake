list(APPEND library_sources
    src/walls/shapes/shape_checks.cpp
    src/walls/shapes/shape_order.cpp
    src/walls/shapes/shape_occluder.cpp
)
list(APPEND exact_tables kernels/walls/shapes/shape_table.cpp)
