#include "harness.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ostream>

#ifdef __EMSCRIPTEN__
#include <emscripten.h> // Its getenv does not see node's environment.
#endif

namespace sightlane {

void PrintTo(Status status, std::ostream* stream) { *stream << to_string(status); }
void PrintTo(Backend backend, std::ostream* stream) { *stream << to_string(backend); }

} // namespace sightlane

namespace support {
namespace {

double read_scale() {
#ifdef __EMSCRIPTEN__
    const char* text = emscripten_run_script_string("process.env.SIGHTLANE_TEST_SCALE ?? ''");
#else
    const char* text = std::getenv("SIGHTLANE_TEST_SCALE");
#endif
    if (text == nullptr || *text == '\0')
        return 1.0;
    char* end = nullptr;
    const double scale = std::strtod(text, &end);
    if (*end != '\0' || !(scale > 0.0 && scale <= 1e6)) {
        std::fprintf(stderr, "SIGHTLANE_TEST_SCALE is '%s': give a number above 0 and up to 1e6\n", text);
        std::exit(EXIT_FAILURE);
    }
    return scale;
}

} // namespace

void on_every_backend(const std::function<void()>& body) {
    const sl::Backend before = sl::active_backend();
    for (const sl::Backend backend : sl::available_backends()) {
        SCOPED_TRACE(sl::to_string(backend));
        ASSERT_OK(sl::set_backend(backend));
        body();
    }
    ASSERT_OK(sl::set_backend(before));
}

std::size_t scaled(std::size_t count, std::size_t least) {
    static const double scale = read_scale();
    return std::max(least, static_cast<std::size_t>(static_cast<double>(count) * scale));
}

} // namespace support
