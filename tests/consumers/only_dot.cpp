// CI weighs this program: one kernel must not bring the rest of the library with it.
#include <sightlane/sightlane.hpp>

namespace sl = sightlane;

int main() {
    const float x[] = {1.0F, 2.0F}, y[] = {3.0F, 4.0F};
    const sl::Vec2View vectors(x, y, 2);
    float result[2] = {};
    const sl::Status status = sl::dot(vectors, vectors, result);
    return status == sl::Status::ok && result[0] == 10.0F && result[1] == 20.0F ? 0 : 1;
}
