// Draws the manual's diagrams into the current folder. Run it in docs/ to redraw them.
#include "pictures.hpp"

#include <cstdio>

namespace {

void save(const svg::Document& page, const char* name) {
    page.save(name);
    std::printf("Wrote %s in the current folder.\n", name);
}

} // namespace

int main() try {
    save(pictures::cone::draw(), "cone.svg");
    save(pictures::gain_cone::draw(), "gain-cone.svg");
    save(pictures::meter::draw(), "meter.svg");
    save(pictures::fog::draw(), "fog.svg");
    save(pictures::walls::draw(), "walls.svg");
    return 0;
} catch (const std::runtime_error& error) {
    std::fprintf(stderr, "pictures: %s\n", error.what());
    return 1;
}
