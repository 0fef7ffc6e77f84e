list(APPEND library_sources src/walls/terrain/terrain.cpp src/walls/terrain/terrain_casts.cpp)
list(APPEND exact_tables kernels/walls/terrain/terrain_table.cpp)
