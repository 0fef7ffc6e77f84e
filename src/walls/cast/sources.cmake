list(APPEND library_sources
    src/walls/cast/cast_rays.cpp
    src/walls/cast/line_of_sight.cpp
    src/walls/cast/occluder_list.cpp
)
list(APPEND exact_tables kernels/walls/cast/fan_table.cpp)
