list(APPEND library_sources src/walls/tiles/hidden_box.cpp src/walls/tiles/tile_casts.cpp src/walls/tiles/tiles.cpp)
list(APPEND exact_tables kernels/walls/tiles/tile_table.cpp)
