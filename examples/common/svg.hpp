// Just enough SVG for the examples' pictures. Coordinates are pixels, with y down.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace svg {

struct Point {
    double x = 0, y = 0;
};

/// At most two decimals and no trailing zeros, which keeps files small.
[[nodiscard]] std::string number(double value);

/// "x,y", for path data, transforms and animation values.
[[nodiscard]] std::string pair(Point point);

/// Path data for a vision cone at the origin that faces +x: a line at 0 degrees and a disc at 360.
[[nodiscard]] std::string sector(double fov_degrees, double radius);

struct Attribute {
    Attribute(const char* key, std::string_view text) : name(key), value(text) {}
    Attribute(const char* key, double amount) : name(key), value(number(amount)) {}

    const char* name;
    std::string value;
};

using Attributes = std::initializer_list<Attribute>;

/// Text and attribute values are escaped.
class Document {
public:
    Document(double width, double height);

    /// An element with no children, such as `path`, `use` or `animate`.
    void add(const char* tag, Attributes attributes);

    /// An element that holds everything added until the matching `close`.
    void open(const char* tag, Attributes attributes = {});
    void close();

    void circle(Point center, double radius, Attributes style = {});
    void line(Point from, Point to, Attributes style = {});
    void rect(Point corner, double width, double height, Attributes style = {});
    void text(Point baseline, std::string_view words, Attributes style = {});

    /// The whole file, with any open elements closed.
    [[nodiscard]] std::string str() const;

    /// Throws `std::runtime_error` with the path and the cause.
    void save(const std::string& path) const;

private:
    void start_tag(const char* tag, Attributes geometry, Attributes style, const char* end);

    std::string text_;
    std::vector<const char*> open_tags_;
};

} // namespace svg
