list(APPEND library_sources
    src/search/all_pairs.cpp
    src/search/cone_test.cpp
    src/search/engine.cpp
    src/search/few_targets.cpp
    src/search/findings.cpp
    src/search/grid_candidates.cpp
    src/search/index.cpp
    src/search/key_sort.cpp
    src/search/nearest.cpp
    src/search/perception_calls.cpp
    src/search/plan.cpp
    src/search/ranking.cpp
    src/search/ray_caster.cpp
    src/search/rim_rule.cpp
    src/search/search.cpp
    src/search/target_tree.cpp
    src/search/tree_candidates.cpp
    src/search/wrap.cpp
)
list(APPEND exact_tables
    kernels/search/few_targets_table.cpp
    kernels/search/rim_table.cpp
    kernels/search/search_table.cpp
    kernels/search/target_tree_table.cpp
)
list(APPEND fused_tables kernels/search/screen_table.cpp)
