#include <gtest/gtest.h>
#include <sightlane/backend.hpp>

#include <cstdio>

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    std::printf("Back ends:");
    for (const sightlane::Backend backend : sightlane::available_backends())
        std::printf(" %s", sightlane::to_string(backend));
    std::printf("\n");
    return RUN_ALL_TESTS();
}
