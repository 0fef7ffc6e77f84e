sightlane_add_test_folder(
    causes_test.cpp
    cone_test.cpp
    fast_test.cpp
    kernel_accuracy_test.cpp
    kernel_arguments_test.cpp
    kernel_memory_test.cpp
    kernel_sameness_test.cpp
    known_answers_test.cpp
    layouts_test.cpp
    prompt_test.cpp
    selection_test.cpp
    shortcuts_test.cpp
    steering_test.cpp
    visibility_test.cpp
)

# It includes windows.h, whose macros would reach the files joined after it.
if(WIN32)
    set_property(SOURCE layouts_test.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
endif()
