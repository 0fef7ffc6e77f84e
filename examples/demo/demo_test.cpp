#include "demo.hpp"
#include "options.hpp"
#include "race.hpp"
#include "scenery.hpp"
#include "svg.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <sstream>

namespace demo {
namespace {

testing::AssertionResult has(const std::string& text, const std::string& part) {
    if (text.find(part) != std::string::npos)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "no '" << part << "' in: " << text.substr(0, 2000);
}

std::string contents(const char* path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

/// Works in the current folder, on tracks.txt and out.svg.
struct Demo : testing::Test {
    // Agents 1 and 2 walk east in file, and 3 walks west ahead of them.
    const std::string tracks = "0 1 0 0\n0 2 2 0\n0 3 9 0\n1 1 1 0\n1 2 3 0\n1 3 8 0\n";
    std::string out, errors, picture;

    void SetUp() override { std::ofstream("tracks.txt", std::ios::binary) << tracks; }
    void TearDown() override { std::remove("tracks.txt"); }

    int run_with(const std::string& command_line) {
        std::vector<std::string> arguments;
        std::istringstream words(command_line);
        for (std::string word; words >> word;)
            arguments.push_back(word);
        std::ostringstream out_stream, error_stream;
        const int code = run(arguments, out_stream, error_stream);
        out = out_stream.str();
        errors = error_stream.str();
        picture = contents("out.svg");
        std::remove("out.svg");
        return code;
    }
};

TEST_F(Demo, BadFlagsAreNamedAndNothingIsWritten) {
    const std::pair<std::string, const char*> rows[] = {
        {"--fast", "not expected: --fast"},
        {"guards", "not expected: guards"},
        {"--fov", "--fov: 1 required DEGREES missing"},
        {"--fov --range 3", "--fov: needs degrees from 0 to 360, not '--range'"},
        {"--fov 361", "--fov: needs degrees from 0 to 360, not '361'"},
        {"--fov=nan", "--fov: needs degrees"},
        {"--range -1", "--range: needs a distance"},
        {"--range 5m", "--range: needs a distance"},
        {"--agents 0", "--agents: Value 0 not in range 1 to 10000000"},
        {"--agents 2.5", "--agents: Value 2.5 not in range"},
        {"--frames 0", "--frames: Value 0 not in range"},
        {"--seed -1", "--seed = -1"},
        {"--svg --frames=2", "--svg: needs a file"},
        {"--tracks tracks.txt --draw-id one", "--draw-id = one"},
        {"--columns a,b,c,d", "--columns requires --tracks"},
        {"--tracks tracks.txt --columns a,b", "--columns: At least 4 required"},
        {"--tracks tracks.txt --columns 9,1,2,3,4", "--columns: At Most 4 required"},
        {"--tracks tracks.txt --agents 5", "--tracks excludes --agents"},
        {"--tracks tracks.txt --draw-id 4", "no row of tracks.txt has --draw-id 4"},
        {"--tracks tracks.txt --draw-frame 2", "no row of tracks.txt has --draw-frame 2"},
        {"--tracks tracks.txt --svg ./tracks.txt", "--svg would overwrite the --tracks file"},
        {"--map", "--map: 1 required FILE missing"},
        {"--tracks tracks.txt --map town.map", "--tracks excludes --map"},
        {"--map tracks.txt --svg ./tracks.txt", "--svg would overwrite the --map file"},
        {"--svg missing/out.svg", "there is no folder missing"},
        {"--svg .", ". is a folder"},
    };
    for (const auto& [flags, message] : rows) {
        EXPECT_EQ(run_with("--svg out.svg " + flags), 2) << flags;
        EXPECT_TRUE(has(errors, message));
        EXPECT_EQ(out + picture, "") << flags;
    }
    EXPECT_EQ(contents("tracks.txt"), tracks);
}

TEST_F(Demo, ABadRecordingIsNamedAndNothingIsWritten) {
    EXPECT_EQ(run_with("--svg out.svg --tracks missing.txt"), 1);
    EXPECT_TRUE(has(errors, "missing.txt: "));
    std::ofstream("tracks.txt", std::ios::app) << "2 1 east 0\n";
    EXPECT_EQ(run_with("--svg out.svg --tracks tracks.txt"), 1);
    EXPECT_TRUE(has(errors, "tracks.txt: line 7: x is 'east'"));
    EXPECT_EQ(out + picture, "");
}

TEST(DemoOptions, CountsAreDecimal) {
    const Options options = parse_options({"--agents", "1e5", "--frames", "010", "--seed", "09"});
    EXPECT_EQ(options.agents, 100'000U);
    EXPECT_EQ(options.frames, 10U);
    EXPECT_EQ(options.seed, 9U);
}

TEST_F(Demo, PrintsHelp) {
    EXPECT_EQ(run_with("--help"), 0);
    EXPECT_TRUE(has(out, "--tracks FILE"));
}

TEST_F(Demo, ReplaysARecording) {
    // Frame 0: 1 sees 2. Frame 1: 1 sees 2, and 2 and 3 see each other.
    ASSERT_EQ(run_with("--tracks tracks.txt --range 6 --svg out.svg --draw-frame 1 --draw-id 2"), 0)
        << errors;
    EXPECT_TRUE(has(out, "3 agents in 2 frames (6 rows)"));
    EXPECT_TRUE(has(out, "has 4 sightings"));
    EXPECT_TRUE(has(picture, "Agent 2 sees 1 other<"));
    EXPECT_TRUE(has(picture, "Agent 2 is seen by 2 others<"));
}

TEST_F(Demo, RunsEveryBackEnd) {
    std::ofstream("tracks.txt") << "height 2\nwidth 3\nmap\n...\n...\n";
    ASSERT_EQ(run_with("--map tracks.txt --agents 100 --frames 2 --fov 360 --range unlimited --svg out.svg"),
              0)
        << errors;
    for (const sl::Backend backend : sl::available_backends())
        EXPECT_TRUE(has(out, sl::to_string(backend)));
    EXPECT_TRUE(
        has(out, "With walls it has 9,900 sightings, 99.0 per agent. The player is seen by 100 guards"));
    EXPECT_TRUE(has(picture, "One guard sees 99 others and the player"));
}

TEST_F(Demo, ShowsWallsWithNoFlag) {
    ASSERT_EQ(run_with("--agents 300 --frames 2 --svg out.svg"), 0) << errors;
    EXPECT_TRUE(has(out, "a town of 109 by 109 tiles"));
    EXPECT_TRUE(has(out, "with walls"));
    EXPECT_TRUE(has(picture, "; walls hide "));
}

TEST_F(Demo, AMapsWallsPartTheGuards) {
    // Guards in one cell see each other, and none can leave it.
    std::ofstream("tracks.txt") << "height 3\nwidth 5\nmap\n@@@@@\n@.@.@\n@@@@@\n";
    ASSERT_EQ(run_with("--map tracks.txt --agents 10 --frames 9 --fov 360"), 0) << errors;
    const Town town = read_town("tracks.txt");
    const Crowd crowd(town, 10, 1);
    const auto west = std::ranges::count_if(crowd.guards.position.x(), [](float x) { return x < 0; }),
               east = 10 - west;
    EXPECT_TRUE(has(out, "has 90 sightings, 9.0 per agent, without walls"));
    EXPECT_TRUE(has(out, "With walls it has " + std::to_string(90 - 2 * west * east) + " sightings"));
    EXPECT_GT(west * east, 0);
}

TEST_F(Demo, GuardsSeeAcrossWaterAndKeepOffIt) {
    std::ofstream("tracks.txt")
        << "height 5\nwidth 11\nmap\nWWWWWWWWWWW\nW...W.....W\nW...W.....W\nWWWWWWWWWWW\nWWWWWWWWWWW\n";
    ASSERT_EQ(run_with("--map tracks.txt --agents 10 --frames 2 --fov 360 --svg out.svg"), 0) << errors;
    EXPECT_TRUE(has(out, "0 solid ones and 39 of water"));
    EXPECT_TRUE(has(picture, "water, which sight crosses"));
    EXPECT_TRUE(has(out, "With walls it has 90 sightings"));

    const Town town = read_town("tracks.txt");
    const View whole_map{{town.grid.origin.x, town.grid.origin.y}, 10, 200};
    EXPECT_TRUE(has(scenery_of(town).water_path(whole_map), "M40,-20H50V-50H40Z")); // The river.
    const auto is_dry = [&](sl::Vec2 at) {
        const float x = at.x - town.grid.origin.x, y = at.y - town.grid.origin.y;
        const auto within = [](float v, float from,
                               float to) { // A point on a bank's edge belongs to the bank.
            return v >= from - 1.0F / 512 && v <= to + 1.0F / 512;
        };
        return within(y, 2, 4) && (within(x, 1, 4) || within(x, 5, 10));
    };
    for (const float fov_degrees : {0.0F, 360.0F}) { // All patrol, or all chase.
        Crowd crowd(town, 10, 1);
        for (int frame = 0; frame < 100; ++frame) {
            crowd.chase(sl::Cone::from_fov_degrees(fov_degrees, 20));
            ASSERT_TRUE(is_dry(crowd.player)) << frame;
            for (std::size_t i = 0; i < 10; ++i)
                ASSERT_TRUE(is_dry(crowd.guards.position[i])) << frame << ", guard " << i;
        }
    }
}

TEST_F(Demo, AMapsFirstRowIsAtTheTop) {
    std::ofstream("tracks.txt") << "height 3\nwidth 2\nmap\n@.\n..\n..\n";
    EXPECT_EQ(read_town("tracks.txt").map.solid, (std::vector<std::uint8_t>{0, 0, 0, 0, 1, 0}));
}

TEST_F(Demo, ABadMapIsNamedAndNothingIsWritten) {
    const std::pair<const char*, const char*> rows[] = {
        {"height 1\nwidth 2\nmap\n.x\n", "tracks.txt: line 4: tile 2 is 'x'"},
        {"height 1\nwidth 2\nmap\n@@\n", "tracks.txt: the map has no open tile"}};
    for (const auto& [map, message] : rows) {
        std::ofstream("tracks.txt") << map;
        EXPECT_EQ(run_with("--svg out.svg --map tracks.txt"), 1);
        EXPECT_TRUE(has(errors, message));
        EXPECT_EQ(out + picture, "");
    }
}

TEST_F(Demo, DrawsEveryView) {
    for (const std::string agents : {"1", "60"}) {
        for (const char* fov : {"0", "180", "360"}) {
            for (const char* range : {"0", "1e-30", "20", "1e30", "unlimited"}) {
                const std::string flags = "--agents " + agents + " --fov " + fov + " --range " + range;
                ASSERT_EQ(run_with(flags + " --frames 1 --svg out.svg"), 0) << flags << errors;
                EXPECT_TRUE(picture.ends_with("</svg>\n")) << flags;
                EXPECT_FALSE(has(picture, "nan") || has(picture, "inf")) << flags;
            }
        }
    }
}

TEST(Crowd, GuardsWhoSeeThePlayerTurnAndCloseIn) {
    const Town field({30, 30});
    Crowd crowd(field, 2, 1);
    for (std::size_t i = 0; i < 2; ++i)
        crowd.guards.position.set(i, {0, 10});
    crowd.guards.forward.set(0, {0.6F, -0.8F});
    crowd.guards.forward.set(1, {0, 1});
    crowd.chase(sl::Cone::from_fov_degrees(120, 20));

    EXPECT_TRUE(crowd.chasing[0]);
    EXPECT_LT(crowd.guards.position[0].y, 9.9F);
    EXPECT_LT(crowd.guards.forward[0].y, -0.85F);
    EXPECT_FALSE(crowd.chasing[1]);
    EXPECT_GT(crowd.guards.position[1].y, 10.0F);
    EXPECT_EQ(crowd.guards.forward[1].y, 1.0F);
}

TEST(Crowd, NobodyWalksIntoAWallOrChasesThroughOne) {
    const Town town = generated_town(60, 1);
    Crowd crowd(town, 60, 1);
    const sl::Vec2Buffer& position = crowd.guards.position;
    const auto in_wall = [&](sl::Vec2 at) {
        return town.map.is_solid(std::lround(std::floor(at.x - town.grid.origin.x)),
                                 std::lround(std::floor(at.y - town.grid.origin.y)));
    };
    for (int frame = 0; frame < 200; ++frame) {
        crowd.chase(sl::Cone::from_fov_degrees(120, 20));
        ASSERT_FALSE(in_wall(crowd.player)) << frame;
        for (std::size_t i = 0; i < position.size(); ++i)
            ASSERT_FALSE(in_wall(position[i])) << frame << ", guard " << i;
    }
}

TEST(Race, CatchesOneWrongBitOrSighting) {
    const sl::Backend twice[] = {sl::Backend::scalar, sl::Backend::scalar};
    const sl::Backend before = sl::active_backend();
    for (const std::string_view fault : {"none", "position", "forward", "mask", "sighting"}) {
        std::string error;
        try {
            Race({"frame"}, twice).run_frame(3, [&](Runner& runner) {
                const auto is = [&](const char* name) { return runner.index == 1 && fault == name; };
                const Town field({50, 50});
                Crowd crowd(field, 70, 1);
                sl::Perception2 sight;
                perceive(crowd.guards, sl::Cone::from_fov_degrees(90, is("sighting") ? 19.0F : 20.0F), {},
                         sight);
                float& value = (is("position") ? crowd.guards.position : crowd.guards.forward).y()[69];
                value = is("position") || is("forward") ? std::nextafter(value, 1e9F) : value;
                crowd.chasing.set(69, is("mask"));
                runner.digest.add(crowd.guards);
                runner.digest.add(crowd.chasing);
                runner.digest.add(sight);
            });
        } catch (const std::runtime_error& thrown) {
            error = thrown.what();
        }
        EXPECT_EQ(error, fault == "none" ? "" : "scalar disagrees with scalar in frame 3") << fault;
        EXPECT_EQ(sl::active_backend(), before);
    }
}

TEST(Svg, EscapesTextAndClosesElements) {
    svg::Document page(10, 10);
    page.open("g", {{"id", "\"a\""}});
    page.text({1.256, -0.001}, "a < b & c");
    EXPECT_TRUE(
        has(page.str(),
            "<g id=\"&quot;a&quot;\">\n<text x=\"1.26\" y=\"0\">a &lt; b &amp; c</text>\n</g>\n</svg>"));
    EXPECT_THROW(page.save("missing/out.svg"), std::runtime_error);
}

} // namespace
} // namespace demo
