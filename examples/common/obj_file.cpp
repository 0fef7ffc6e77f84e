#include "level_files.hpp"
#include "text_file.hpp"

#include <tiny_obj_loader.h>

#include <cmath>
#include <cstdlib>
#include <sstream>

namespace levels {
namespace {

/// tinyobjloader reads a coordinate that is missing or is no number as 0, and 1,5 as 1, without a word.
void check_vertex_lines(std::string_view text) {
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = text_file::trimmed(text_file::take_line(text, number));
        if (!line.starts_with("v ") && !line.starts_with("v\t"))
            continue;
        std::istringstream words{std::string(line.substr(2))};
        for (int axis = 0; axis < 3; ++axis) {
            std::string word;
            words >> word;
            char* end = nullptr;
            if (!std::isfinite(std::strtof(word.c_str(), &end)) || word.empty() || *end != '\0')
                text_file::fail_at(number, "a vertex needs three finite numbers with decimal points, not " +
                                               text_file::in_quotes(line));
        }
    }
}

} // namespace

Mesh parse_obj(std::string_view bytes) {
    const std::string text = text_file::decode(bytes);
    check_vertex_lines(text);

    tinyobj::ObjReader reader;
    const auto first_line = [](const std::string& words) { return words.substr(0, words.find('\n')); };
    if (!reader.ParseFromString(text, ""))
        throw std::runtime_error(first_line(reader.Error()));
    // It drops a polygon that names a vertex out of range, and only warns.
    for (const char* trouble : {"invalid vertex index", "Vertex indices out of bounds"})
        if (reader.Warning().find(trouble) != std::string::npos)
            throw std::runtime_error("a face names a vertex that the file does not have");

    Mesh mesh;
    const std::vector<float>& xyz = reader.GetAttrib().vertices;
    for (std::size_t i = 0; i < xyz.size(); i += 3)
        mesh.vertices.push_back({xyz[i], xyz[i + 1], xyz[i + 2]});
    for (const tinyobj::shape_t& shape : reader.GetShapes())
        for (const tinyobj::index_t& corner : shape.mesh.indices) {
            mesh.indices.push_back(static_cast<std::uint32_t>(corner.vertex_index));
            if (mesh.indices.back() >= mesh.vertices.size())
                throw std::runtime_error("a face names a vertex that the file does not have");
        }
    if (mesh.indices.empty())
        throw std::runtime_error("there are no faces; an OBJ file has lines such as 'v 0 0 0' and 'f 1 2 3'");
    return mesh;
}

} // namespace levels
