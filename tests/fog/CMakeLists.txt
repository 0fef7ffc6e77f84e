sightlane_add_test_folder(
    fog_cache_test.cpp
    fog_faces_test.cpp
    fog_grazing_test.cpp
    fog_outline_test.cpp
    fog_radius_test.cpp
    fog_test.cpp
)
