list(APPEND library_sources
    src/fog/covered_tiles.cpp src/fog/tile_fog.cpp src/fog/patch_cache.cpp src/fog/shadow_table.cpp src/fog/wall_copy.cpp)
list(APPEND exact_tables kernels/fog/fog_table.cpp)
