list(APPEND library_sources
    src/batch/angles.cpp
    src/batch/arithmetic.cpp
    src/batch/fast.cpp
    src/batch/geometry.cpp
    src/batch/layouts.cpp
    src/batch/mask.cpp
    src/batch/prompts.cpp
    src/batch/selection.cpp
    src/batch/steering.cpp
    src/batch/triggers.cpp
    src/batch/visibility.cpp
    src/batch/vision.cpp
)
list(APPEND exact_tables
    kernels/batch/angles.cpp
    kernels/batch/arithmetic.cpp
    kernels/batch/geometry.cpp
    kernels/batch/prompts.cpp
    kernels/batch/steering.cpp
    kernels/batch/triggers.cpp
    kernels/batch/vision.cpp
    kernels/layouts/layout_table.cpp
    kernels/selection/selection_table.cpp
)
list(APPEND fused_tables kernels/batch/fast.cpp)
