#include "svg.hpp"

#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <numbers>
#include <stdexcept>

namespace svg {
namespace {

void append_escaped(std::string& out, std::string_view text) {
    for (const char c : text) {
        switch (c) {
        case '&': out += "&amp;"; break;
        case '<': out += "&lt;"; break;
        case '>': out += "&gt;"; break;
        case '"': out += "&quot;"; break;
        default: out += static_cast<unsigned char>(c) < ' ' ? ' ' : c; // XML forbids control characters.
        }
    }
}

} // namespace

std::string number(double value) {
    char digits[32];
    std::snprintf(digits, sizeof digits, "%.12g",
                  std::round(value * 100) / 100 + 0.0); // + 0.0 turns -0 to 0.
    return digits;
}

std::string pair(Point point) { return number(point.x) + ',' + number(point.y); }

std::string sector(double fov_degrees, double radius) {
    const double half_radians = fov_degrees * std::numbers::pi / 360;
    const Point edge{radius * std::cos(half_radians), radius * std::sin(half_radians)};
    // Two arcs, because one arc whose ends meet draws nothing.
    const std::string arc = 'A' + pair({radius, radius}) + " 0 0 1 ";
    return (fov_degrees < 360 ? "M0,0L" : "M") + pair({edge.x, -edge.y}) + arc + pair({radius, 0}) + arc +
           pair(edge) + 'Z';
}

Document::Document(double width, double height) {
    open("svg", {{"xmlns", "http://www.w3.org/2000/svg"},
                 {"width", width},
                 {"height", height},
                 {"viewBox", "0,0," + pair({width, height})},
                 {"font-family", "Helvetica, Arial, sans-serif"}});
}

void Document::start_tag(const char* tag, Attributes geometry, Attributes style, const char* end) {
    text_.append("<").append(tag);
    for (const Attributes attributes : {geometry, style}) {
        for (const Attribute& attribute : attributes) {
            text_.append(" ").append(attribute.name).append("=\"");
            append_escaped(text_, attribute.value);
            text_ += '"';
        }
    }
    text_ += end;
}

void Document::add(const char* tag, Attributes attributes) { start_tag(tag, attributes, {}, "/>\n"); }

void Document::open(const char* tag, Attributes attributes) {
    start_tag(tag, attributes, {}, ">\n");
    open_tags_.push_back(tag);
}

void Document::close() {
    if (open_tags_.empty())
        throw std::logic_error("svg::Document::close has no open element");
    text_.append("</").append(open_tags_.back()).append(">\n");
    open_tags_.pop_back();
}

void Document::circle(Point center, double radius, Attributes style) {
    start_tag("circle", {{"cx", center.x}, {"cy", center.y}, {"r", radius}}, style, "/>\n");
}

void Document::line(Point from, Point to, Attributes style) {
    start_tag("line", {{"x1", from.x}, {"y1", from.y}, {"x2", to.x}, {"y2", to.y}}, style, "/>\n");
}

void Document::rect(Point corner, double width, double height, Attributes style) {
    start_tag("rect", {{"x", corner.x}, {"y", corner.y}, {"width", width}, {"height", height}}, style,
              "/>\n");
}

void Document::text(Point baseline, std::string_view words, Attributes style) {
    start_tag("text", {{"x", baseline.x}, {"y", baseline.y}}, style, ">");
    append_escaped(text_, words);
    text_ += "</text>\n";
}

std::string Document::str() const {
    Document whole = *this;
    while (!whole.open_tags_.empty())
        whole.close();
    return whole.text_;
}

void Document::save(const std::string& path) const {
    const std::string whole = str();
    std::FILE* file = std::fopen(path.c_str(), "wb");
    const bool written = file != nullptr && std::fwrite(whole.data(), 1, whole.size(), file) == whole.size();
    const bool closed = file != nullptr && std::fclose(file) == 0;
    if (!written || !closed)
        throw std::runtime_error("cannot write " + path + ": " + std::strerror(errno));
}

} // namespace svg
