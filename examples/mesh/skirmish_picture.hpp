// Two frames of a skirmish from above, side by side.
#pragma once

#include "skirmish.hpp"
#include "svg.hpp"

class SkirmishPicture {
public:
    SkirmishPicture(const levels::Mesh& mesh, const Arena& arena);

    void add_panel(const Skirmish& game, std::string_view heading);
    void save(const std::string& path) const { page_.save(path); }

private:
    [[nodiscard]] svg::Point pixel(sl::Vec3 p) const;
    void draw_cone(const Skirmish& game);
    void draw_things(const Skirmish& game);
    void draw_agents(const Skirmish& game);
    void draw_labels(const Skirmish& game);

    svg::Document page_;
    levels::Segments cut_;
    sl::Vec3 centre_;
    std::size_t panels_ = 0, followed_ = 0;
};
