list(APPEND library_sources
    src/outline/view_outline.cpp src/outline/section.cpp src/outline/simplify.cpp src/outline/sight_probe.cpp src/outline/tracer.cpp)
