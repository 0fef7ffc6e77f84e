#include "harness/registry.hpp"

namespace bench {
namespace {

std::vector<Table (*)()>& table_makers(Library library) {
    static std::map<Library, std::vector<Table (*)()>> makers;
    return makers[library];
}

sl::Backend& chosen_backend() {
    static sl::Backend backend = sl::available_backends().back();
    return backend;
}

} // namespace

sl::Backend own_backend() { return chosen_backend(); }

void choose_backend(const std::string& name) {
    std::string names;
    for (const sl::Backend backend : sl::available_backends()) {
        if (name == sl::to_string(backend))
            return must(sl::set_backend(chosen_backend() = backend));
        names += std::string(" ") + sl::to_string(backend);
    }
    fail("this CPU has no back end '" + name + "'; it has:" + names);
}

void add_table(Table (*make)(), Library library) { table_makers(library).push_back(make); }

std::vector<Table> make_tables(Library library) {
    std::vector<Table> tables;
    for (const auto make : table_makers(library))
        tables.push_back(make());
    return tables;
}

std::map<std::string, Flag>& family_flags() {
    static std::map<std::string, Flag> flags;
    return flags;
}

const std::vector<std::string>& add_flag(const char* name, const char* value, const char* help) {
    return family_flags().try_emplace(name, Flag{value, help}).first->second.given;
}

} // namespace bench
