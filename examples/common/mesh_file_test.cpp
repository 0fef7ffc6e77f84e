#include "level_files.hpp"
#include "refusals.hpp"

#include <sightlane/mesh.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdio>
#include <fstream>

namespace levels {
namespace {

/// A file in the current folder, for as long as this lives.
struct SavedFile {
    SavedFile(std::string name, const std::string& bytes) : path(std::move(name)) {
        std::ofstream(path, std::ios::binary) << bytes;
    }
    ~SavedFile() { std::remove(path.c_str()); }

    std::string path;
};

Mesh read_obj(const std::string& text) { return read_mesh(SavedFile("level.OBJ", text).path); }

double area_of(const Mesh& mesh) {
    double sum = 0;
    for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
        const auto [a, b, c] = mesh.triangle(i);
        const sl::Vec3 u{b.x - a.x, b.y - a.y, b.z - a.z}, v{c.x - a.x, c.y - a.y, c.z - a.z};
        sum += std::hypot(u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x) / 2;
    }
    return sum;
}

/// The least x, y and z, and then the greatest.
std::vector<float> box_of(const Mesh& mesh) {
    using std::ranges::max, std::ranges::min;
    const sl::Vec3Buffer& v = mesh.vertices;
    return {min(v.x()), min(v.y()), min(v.z()), max(v.x()), max(v.y()), max(v.z())};
}

struct Wall {
    std::vector<sl::Vec2> outline;
    double area;
    sl::Vec2 gap, brick;
};

/// The wall is one face, moved by `offset` along each axis and turned about y.
void expect_wall(const Wall& wall, float offset, float radians) {
    const auto place = [&](sl::Vec2 at, float depth) {
        const float cosine = std::cos(radians), sine = std::sin(radians);
        return sl::Vec3{offset + at.x * cosine - depth * sine, offset + at.y,
                        offset + at.x * sine + depth * cosine};
    };
    std::string text, face = "f";
    for (std::size_t i = 0; i < wall.outline.size(); ++i) {
        const auto [x, y, z] = place(wall.outline[i], 0);
        text += "v " + std::to_string(x) + ' ' + std::to_string(y) + ' ' + std::to_string(z) + '\n';
        face += ' ' + std::to_string(i + 1);
    }
    SCOPED_TRACE(text);
    const Mesh mesh = read_obj(text + face);
    EXPECT_NEAR(area_of(mesh), wall.area, 0.01);
    sl::MeshOccluder walls;
    ASSERT_EQ(walls.set(mesh.vertices, mesh.indices), sl::Status::ok);
    for (const bool is_gap : {true, false}) {
        const sl::Vec2 at = is_gap ? wall.gap : wall.brick;
        sl::MaskBuffer clear(1);
        ASSERT_EQ(sl::line_of_sight(place(at, -1), place(at, 1), walls, clear), sl::Status::ok);
        EXPECT_EQ(clear[0], is_gap);
    }
}

TEST(MeshFile, AConcaveFaceKeepsItsGaps) {
    const Wall doorway{
        {{0, 0}, {2, 0}, {2, 2}, {3, 2}, {3, 0}, {5, 0}, {5, 3}, {0, 3}}, 13, {2.5F, 1}, {2.5F, 2.5F}};
    const Wall ell{{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}, 3, {1.3F, 1.3F}, {0.5F, 0.5F}};
    const Wall stairs{
        {{0, 0}, {1, 0}, {1, 1}, {2, 1}, {2, 2}, {3, 2}, {3, 3}, {0, 3}}, 6, {1.3F, 0.7F}, {1, 2}};
    const Wall dart{{{0, 0}, {2, 1}, {4, 0}, {2, 3}}, 4, {2, 0.5F}, {2, 2}};
    const Wall window{{{0, 0}, {5, 0}, {5, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}},
                      14,
                      {1.5F, 1.5F},
                      {3, 1}};
    const Wall untidy{{{0, 0}, {1, 0}, {2, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 1}, {1, 2}, {0, 2}},
                      3,
                      {1.3F, 1.3F},
                      {0.5F, 0.5F}};
    for (Wall wall : {doorway, ell, stairs, dart, window, untidy})
        for (int winding = 0; winding < 2; ++winding, std::ranges::reverse(wall.outline))
            for (std::size_t first = 0; first < wall.outline.size(); ++first) {
                std::rotate(wall.outline.begin(), wall.outline.begin() + 1, wall.outline.end());
                for (const float offset : {0.0F, -7.0F, 100.1F})
                    expect_wall(wall, offset, 0);
                expect_wall(wall, 7, 1);
            }
}

const std::string square = "v 0 0 0\nv 0 0 2\nv 3 0 2\nv 3 0 0\n";

TEST(MeshFile, ReadsEverySpellingOfAnObj) {
    std::string utf16 = "\xff\xfe";
    for (const char letter : square + "f 1 2 3 4")
        utf16 += {letter, '\0'};
    for (const std::string& text :
         {utf16, "\xef\xbb\xbf" + square + "f -4 -3 -2 -1", square + "f 1 2 3 \\\r\n4\n",
          square + "f 1// 2// 3// 4//", square + "f 1/0/0 2/0/0 3/0/0 4/0/0", square + "f 1 2 3 4 # floor",
          square + "# from C:\\levels\\\nf 1 2 3 4",
          "mtllib none.mtl\r\n" + square + "usemtl stone\nvn 0 1 0\nf 1//1 2//1 3//1\ng b\nf 1 3 4",
          "v .5 0 -.5\nv +5. 1e-9 0\n" + square + "f 3 4 5 6",
          square + "v 9 9 9 1 0 0\np 5\nl 1 5\n\tf\t01 02 03 04\r"}) {
        const Mesh mesh = read_obj(text);
        EXPECT_EQ(mesh.triangle_count(), 2U) << text;
        EXPECT_EQ(Floors(mesh).area(), 6) << text;
    }
}

TEST(MeshFile, NamesWhatIsWrongWithAnObj) {
    expect_refused(read_obj, {{square, "level.OBJ: there are no faces"},
                              {square + "f 1 2\n", "there are no faces"},
                              {square + "f 1 2 5\n", "vertex index out of range"},
                              {square + "f 1 2 3\nf 1 2 3 9\n", "vertex index out of range"},
                              {square + "f 0 1 2\n", "line 5: '0' is no vertex's number"},
                              {square + "f 1 \\\n2 3\nf 1 2 -5\n", "line 7: '-5' is no vertex's number"},
                              {square + "f 1 2 3.5\n", "line 5: '3.5'"},
                              {square + "v 1,5 0 0\n", "line 5: a vertex needs three finite numbers"},
                              {"v 1 2\n", "line 1: a vertex needs"},
                              {"v 1 2 1e99\n", "line 1: a vertex needs"}});
}

TEST(MeshFile, TurnsZUpAndScalesToMetres) {
    const SavedFile file("level.obj", "v 0 0 4\nv 12 0 4\nv 12 8 4\nv 0 8 4\nf 1 2 3 4\n");
    const Mesh mesh = read_mesh(file.path, true, 0.25F);
    EXPECT_EQ(box_of(mesh), (std::vector<float>{0, 1, -2, 3, 1, 0}));
    EXPECT_EQ(Floors(mesh).area(), 6);
}

template <class Word>
std::string bytes_of(std::initializer_list<Word> words) {
    std::string bytes;
    for (const Word word : words)
        for (int shift = 0; shift < 32; shift += 8)
            bytes += static_cast<char>(std::bit_cast<std::uint32_t>(word) >> shift);
    return bytes;
}

/// A floor of 3 square metres, which also has points, lines and a lost texture.
const std::string floor_bytes = bytes_of<float>({0, 0, 0, 0, 0, 2, 3, 0, 0});

/// The floor is placed three times: as it is, doubled in size under a raised parent, and mirrored.
std::string gltf(const std::string& buffer_fields, const std::string& other_fields = "") {
    return R"({"asset": {"version": "2.0"}, )" + other_fields +
           R"( "scene": 0, "scenes": [{"nodes": [0, 1, 3]}],
        "nodes": [{"mesh": 0}, {"translation": [0, 5, 0], "children": [2]},
                  {"mesh": 0, "translation": [10, 0, 0], "scale": [2, 2, 2]}, {"mesh": 0, "scale": [-1, 1, 1]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0},
                                   {"attributes": {"POSITION": 0}, "mode": 0}, {"attributes": {"POSITION": 0}, "mode": 3}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}], "images": [{"uri": "lost.png"}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                       "min": [0, 0, 0], "max": [3, 0, 2]}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36)" +
           buffer_fields + "}]}";
}

std::string glb() {
    std::string json = gltf("");
    json.append((4 - json.size() % 4) % 4, ' ');
    const auto size = static_cast<std::uint32_t>(json.size());
    return "glTF" + bytes_of({2U, 64 + size, size}) + "JSON" + json + bytes_of({36U}) + "BIN" + '\0' +
           floor_bytes;
}

TEST(MeshFile, PlacesEachInstanceOfAGltfMesh) {
    const SavedFile buffer("my level.bin", floor_bytes);
    const std::string text = gltf(R"(, "uri": "my%20level.bin")");
    for (const auto& [name, bytes] : {std::pair{"level.gltf", text}, {"level.GLB", glb()}}) {
        const Mesh mesh = read_mesh(SavedFile(name, bytes).path);
        EXPECT_EQ(mesh.triangle_count(), 3U) << name;
        EXPECT_EQ(Floors(mesh).area(), 3 + 12 + 3) << name;
        EXPECT_EQ(box_of(mesh), (std::vector<float>{-3, 0, 0, 16, 5, 4})) << name;
    }
}

/// The floor with other fields in place of its doubled copy's scale.
Mesh read_gltf_placed(const std::string& fields) {
    const SavedFile buffer("floor.bin", floor_bytes);
    const std::string scale = R"("scale": [2, 2, 2])";
    std::string text = gltf(R"(, "uri": "floor.bin")");
    return read_mesh(SavedFile("level.gltf", text.replace(text.find(scale), scale.size(), fields)).path);
}

TEST(MeshFile, NamesAGltfNodeThatCannotBePlaced) {
    expect_refused(read_gltf_placed, // JavaScript writes NaN as null.
                   {{R"("scale": [2, null, 2])", "node 2's scale needs 3 numbers, not '[2,null,2]'"},
                    {R"("scale": ["2", "2", "2"])", "node 2's scale needs 3 numbers"},
                    {R"("scale": [2, 2, 2, null])", "node 2's scale needs 3 numbers"},
                    {R"("scale": {"x": 2, "y": 2, "z": 2})", "node 2's scale needs 3 numbers"},
                    {R"("scale": 2)", "node 2's scale needs 3 numbers"},
                    {R"("rotation": [0, 90, 0])", "node 2's rotation needs 4 numbers"},
                    {R"("matrix": [1, 0, 0, 0, 1, 0, 0, 0, 1])", "node 2's matrix needs 16 numbers"},
                    {R"("scale": [2, 2, 2)", "level.gltf: the glTF is malformed"}});
}

TEST(MeshFile, AGltfNodesOwnWordsAreOnlyWords) {
    const std::string fields = R"("name": "no_mesh_quantization", "extras": {"scale": "large"})";
    EXPECT_EQ(Floors(read_gltf_placed(fields)).area(), 3 + 3 + 3);
}

TEST(MeshFile, NamesAFormatThatItDoesNotRead) {
    expect_refused([](const std::string& text) { return read_mesh(SavedFile("level.ply", text).path); },
                   {{"ply\nformat ascii 1.0\nelement ver", ".ply files cannot be read"}});
}

TEST(MeshFile, NamesWhatAGltfLacks) {
    const SavedFile buffer("faces.bin", floor_bytes + bytes_of({0U, 1U, 2U, 0U, 2U, 9U}));
    const std::string with_a_bad_index =
        R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 36, "componentType": 5125, "count": 6, "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteLength": 60}], "buffers": [{"byteLength": 60, "uri": "faces.bin"}]})";
    expect_refused([](const std::string& text) { return read_mesh(SavedFile("level.gltf", text).path); },
                   {{gltf(R"(, "uri": "lost.bin")"), "lost.bin"},
                    {"\xef\xbb\xbf" + gltf(""), "byte-order mark"},
                    {with_a_bad_index, "a face names a vertex that the file does not have"},
                    {gltf("", R"("extensionsUsed": ["EXT_mesh_gpu_instancing"],)"),
                     "mesh_gpu_instancing cannot be read"}});
}

} // namespace
} // namespace levels
