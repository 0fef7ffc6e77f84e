list(APPEND library_sources src/walls/ground_grid.cpp)
