#include "level_files.hpp"
#include "text_file.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <assimp/scene.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>

namespace levels {
namespace {

using text_file::fail, text_file::fail_at, text_file::in_quotes;

/// An OBJ's vertices and faces alone, plainly spelled. Assimp refuses `f 1/0/0` and a comment after a face,
/// and takes 1,5 for a number. It drops a vertex that is short or has .5 without a word, which shifts every
/// index.
std::string plain_obj(std::string_view text) {
    std::ostringstream plain;
    plain.precision(9);
    long long vertices = 0;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const auto next_line = [&] {
            const std::string_view line = text_file::take_line(text);
            return std::string(text_file::trimmed(line.substr(0, line.find('#'))));
        };
        std::string line = next_line();
        const std::string kind = line.substr(0, line.find_first_of(" \t"));
        if (kind != "v" && kind != "f")
            continue;
        for (; line.ends_with('\\'); ++number)
            line.replace(line.size() - 1, 1, ' ' + next_line());
        plain << '\n' << kind;
        std::istringstream words(line.substr(1));
        std::string word;
        char* end = nullptr;
        for (int axis = 0; kind == "v" && axis < 3; ++axis) {
            const float value = words >> word ? std::strtof(word.c_str(), &end) : NAN;
            if (!std::isfinite(value) || *end != '\0')
                fail_at(number, "a vertex needs three finite numbers with decimal points, not ",
                        in_quotes(line));
            plain << ' ' << value;
        }
        while (kind == "f" && words >> word) {
            const long long index = std::strtoll(word.c_str(), &end, 10);
            if (index == 0 || index < -vertices || (*end != '\0' && *end != '/'))
                fail_at(number, in_quotes(word), " is no vertex's number; they count from 1");
            plain << ' ' << index;
        }
        vertices += kind == "v" ? 1 : 0;
    }
    return plain.str();
}

/// Refuses what Assimp would load as the wrong shapes, or in the wrong place, without a word.
void check_gltf(const std::string& bytes) try {
    if (bytes.starts_with("\xef\xbb\xbf") || bytes.starts_with("\xff\xfe"))
        fail("a glTF may not start with a byte-order mark; save it as plain UTF-8");
    nlohmann::json gltf;
    std::istringstream(bytes).ignore(bytes.starts_with("glTF") ? 20 : 0) >> gltf; // After a .glb's header.
    for (const auto& name : gltf.value("extensionsUsed", std::vector<std::string>()))
        for (const char* ending : {"_mesh_quantization", "_meshopt_compression", "_mesh_gpu_instancing"})
            if (name.ends_with(ending))
                fail("the glTF extension ", name, " cannot be read; export the level without it");
    for (const auto& [number, node] : gltf["nodes"].items())
        for (const auto& [key, size] :
             {std::pair{"matrix", 16U}, {"translation", 3U}, {"rotation", 4U}, {"scale", 3U}})
            if (const auto part = node.find(key);
                part != node.end() && !(part->is_array() && part->size() == size &&
                                        std::ranges::all_of(*part, &nlohmann::json::is_number)))
                fail("node ", number, "'s ", key, " needs ", size, " numbers, not ", in_quotes(part->dump()));
} catch (const nlohmann::json::exception& error) {
    fail("the glTF is malformed: ", error.what());
}

/// A glTF names "my level.bin" as "my%20level.bin", which Assimp would look for as it stands.
struct UnescapedNames : Assimp::DefaultIOSystem {
    Assimp::IOStream* Open(const char* path, const char* mode) override {
        std::string name = path;
        unsigned char byte = 0;
        for (std::size_t i = 0; i + 2 < name.size(); ++i)
            if (name[i] == '%' && std::from_chars(&name[i + 1], &name[i + 3], byte, 16).ptr == &name[i + 3])
                name.replace(i, 3, 1, static_cast<char>(byte));
        return DefaultIOSystem::Open(Exists(path) ? path : name.c_str(), mode);
    }
};

/// Assimp leaves out a glTF's damaged faces with only a warning.
struct StopAtDroppedFaces : Assimp::LogStream {
    void write(const char* warning) override {
        if (std::string_view(warning).find("faces were dropped") != std::string_view::npos)
            fail("a face names a vertex that the file does not have");
    }
};

void add_node(const aiScene& scene, const aiNode& node, const aiMatrix4x4& parent, Mesh& mesh) {
    const aiMatrix4x4 to_world = parent * node.mTransformation;
    for (const unsigned part : std::span(node.mMeshes, node.mNumMeshes)) {
        const aiMesh& source = *scene.mMeshes[part];
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (const aiVector3D& local : std::span(source.mVertices, source.mNumVertices)) {
            const aiVector3D world = to_world * local;
            mesh.vertices.push_back({world.x, world.y, world.z});
        }
        for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
            std::vector<std::uint32_t> corners;
            for (const unsigned index : std::span(face.mIndices, face.mNumIndices))
                corners.push_back(first + index);
            if (to_world.Determinant() < 0) // A mirrored floor must still face up.
                std::ranges::reverse(corners);
            mesh.add_polygon(std::move(corners));
        }
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
        add_node(scene, *child, to_world, mesh);
}

} // namespace

Mesh read_mesh(const std::string& path, bool z_up, float metres_per_unit) {
    return text_file::parse_file(path, [&](const std::string& bytes) {
        Assimp::Importer importer;
        const std::string extension = std::filesystem::path(path).extension().string();
        const std::size_t format = importer.GetImporterIndex(extension.c_str());
        if (format == importer.GetImporterIndex("obj") || format >= importer.GetImporterCount()) {
            const std::string plain = plain_obj(text_file::decode(bytes));
            if (plain.find("\nf") == plain.npos)
                fail("there are no faces; an OBJ file has lines such as 'v 0 0 0' and 'f 1 2 3'");
            importer.ReadFileFromMemory(plain.data(), plain.size(), 0, "obj");
        } else if (format == importer.GetImporterIndex("glb")) {
            check_gltf(bytes);
            // The logger owns its stream, and the importer its handler.
            Assimp::DefaultLogger::create("", Assimp::Logger::NORMAL, 0)
                ->attachStream(new StopAtDroppedFaces);
            importer.SetIOHandler(new UnescapedNames);
            importer.ReadFile(path, 0);
        } else { // Assimp hangs on a damaged PLY, for one.
            fail(extension, " files cannot be read; export the level as glTF or OBJ");
        }
        const aiScene* scene = importer.GetScene();
        if (scene == nullptr)
            fail("the file is malformed or lacks a part; Assimp says: ", importer.GetErrorString());
        const float s = metres_per_unit, y = z_up ? 0 : s, z = z_up ? s : 0;
        Mesh mesh;
        add_node(*scene, *scene->mRootNode, {s, 0, 0, 0, 0, y, z, 0, 0, -z, y, 0, 0, 0, 0, 1}, mesh);
        if (mesh.indices.empty())
            fail("there are no faces with three corners or more");
        return mesh;
    });
}

} // namespace levels
