list(APPEND library_sources
    src/core/backend.cpp
    src/core/buffers.cpp
    src/core/cone.cpp
    src/core/failure.cpp
    src/core/memory.cpp
    src/core/owner.cpp
    src/core/status.cpp
    src/core/tasks.cpp
    src/core/version.cpp
)
