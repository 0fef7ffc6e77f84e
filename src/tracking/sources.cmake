list(APPEND library_sources
    src/tracking/arguments.cpp
    src/tracking/changes.cpp
    src/tracking/frame.cpp
    src/tracking/groups.cpp
    src/tracking/hold.cpp
    src/tracking/load.cpp
    src/tracking/match.cpp
    src/tracking/memories.cpp
    src/tracking/memory_log.cpp
    src/tracking/pair_inputs.cpp
    src/tracking/queue.cpp
    src/tracking/quiet_update.cpp
    src/tracking/ray_choice.cpp
    src/tracking/remember.cpp
    src/tracking/renaming.cpp
    src/tracking/roster.cpp
    src/tracking/rows.cpp
    src/tracking/save.cpp
    src/tracking/smoke.cpp
    src/tracking/state.cpp
    src/tracking/step.cpp
    src/tracking/tickets.cpp
    src/tracking/tracker.cpp
    src/tracking/update.cpp
    src/tracking/waiting.cpp
    src/tracking/tracker_reasons.cpp # after tracker.cpp, or a unity build instantiates it twice
)
list(APPEND exact_tables kernels/tracking/tracking_table.cpp)
