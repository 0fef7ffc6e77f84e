#include "text.hpp"
#include "tracks.hpp"

#include <gtest/gtest.h>

namespace demo {
namespace {

using Columns = std::vector<std::string>;

/// "frame:id@x,y>forward_x,forward_y" for each row, or the error.
std::string outcome(std::string_view bytes, const Columns& columns = {}) {
    std::string text;
    try {
        for (const TrackFrame& frame : parse_tracks(bytes, columns).frames) {
            for (std::size_t i = 0; i < frame.ids.size(); ++i) {
                const sl::Vec2 p = frame.agents.position[i], f = frame.agents.forward[i];
                text += std::to_string(frame.number) + ':' + id_text(frame.ids[i]) + '@' + brief(p.x) + ',' +
                        brief(p.y) + '>' + brief(f.x) + ',' + brief(f.y) + ' ';
            }
        }
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return text;
}

const std::string two_steps = "0:7@1.5,-2>1,0 10:7@2.5,-2>1,0 ";

TEST(Tracks, EverySpellingGivesTheSameRows) {
    for (const char* text : {
             "0\t7\t1.5\t-2\n10\t7\t2.5\t-2\n",
             "  0   7 \t 1.5 -2  \n10 7 2.5 -2",
             "0,7,1.5,-2\r\n10,7,2.5,-2\r\n",
             "0, 7, 1.5, -2\r10, 7, 2.5, -2\r",
             "0;7;1.5;-2;\n;;;\n10;7;2.5;-2;\n",
             "0;7;1,5;-2\n10;7;2,5;-2\n",
             "0,0\t7,0\t1,5\t-2\n10\t7\t2,500\t-2\n",
             "0,7,\"1,5\",-2\n\"10\",\"7\",\"2,5\",\"-2\"\n",
             "0.0 7.0 +1.5 -2.\n1.0e+01 7e0 25e-1 -2\n",
             "10 7 2.5 -2\n0 7 1.5 -2\n",
             "\357\273\2770 7 1.5 -2\n\n \t\n# lunch\n10 7 2.5 -2\n\n",
             "frame,id,x,y\n0,7,1.5,-2\n10,7,2.5,-2\n",
             "Y (m)\tPos X\tAgent ID\tFrame\n-2\t1.5\t7\t0\n-2\t2.5\t7\t10\n",
             "when,which one,east m,north m\n0,7,1.5,-2\n10,7,2.5,-2\n",
             "name,frame,id,x,y\nJos\351,0,7,1.5,-2\nZo\353,10,7,2.5,-2\n",
             "frame id x z\n0 7 1.5 -2\n10 7 2.5 -2\n",
             "# id frame x y\n7,0,1.5,-2\n7,10,2.5,-2\n",
             "# Columns: id, frame, x, y\n7 0 1.5 -2\n7 10 2.5 -2\n",
             "# One walker, by id and frame, in x and y\n0 7 1.5 -2\n10 7 2.5 -2\n",
             "# id frame x/m y/m\n7 0 1.5 -2\n7 10 2.5 -2\n",
             "# each step is 0.4s\n# frame id east north\n0 7 1.5 -2\n#5 7 9 9\n10 7 2.5 -2\n",
             "name,frame,id,x,y\n#7,0,7,1.5,-2\n#lunch\n# was,5,7,9,9\n#7,10,7,2.5,-2\n",
             "name,frame,id,x,y\na;b,0,7,1.5,-2\nc,10,7,2.5,-2\n",
             "name frame id x y\na,b 0 7 1.5 -2\nc 10 7 2.5 -2\n",
             "name,frame,id,x,y\n\"a \"\"b\"\"\r\n\n#c\",0,7,1.5,-2\nd,10,7,2.5,-2\n",
             "frame,id,x,y,note\n0,7,1.5,-2,5\" tall\n10,7,2.5,-2,6\"\n",
             "frame,id,x,y,note\n0,7,1.5,-2,\"slow\n10,7,2.5,-2,\"fast\n",
             "Night shift\n\nid;frame;x;y\n7;0;1.5;-2\n7;10;2.5;-2\n",
             ",frame,id,x,y,note\n0,0,7,1.5,-2,\"slow, tired\"\n1,10,7,2.5,-2,\n",
             "name\tframe\tid\tx\ty\nbig guard\t0\t7\t1.5\t-2\n\t10\t7\t2.5\t-2\n",
         })
        EXPECT_EQ(outcome(text), two_steps) << text;
}

TEST(Tracks, ReadsUtf16OfEitherByteOrder) {
    std::string little = "\xff\xfe", big = "\xfe\xff";
    for (const char c : std::string_view("0 7 1.5 -2\r\n10 7 2.5 -2\r\n")) {
        little += {c, '\0'};
        big += {'\0', c};
    }
    EXPECT_EQ(outcome(little), two_steps);
    EXPECT_EQ(outcome(big), two_steps);
    EXPECT_TRUE(outcome(little.substr(2)).ends_with("UTF-16 with no byte-order mark"));
    EXPECT_TRUE(outcome(little + '1').starts_with("line 3: found 1 field")); // Half a character.
}

TEST(Tracks, ColumnsChooseTheGroundPlane) {
    const char* text = "t,who,x,y,z\n0,7,1.5,99,-2\n10,7,2.5,99,-2\n";
    EXPECT_EQ(outcome(text, {"t", "who", "x", "z"}), two_steps);
    EXPECT_EQ(outcome(text, {"t", "who", "x", "w"}),
              "line 1: the header lacks the column that --columns names for y");
    EXPECT_EQ(outcome(text, {"t", "who", "x", "X"}), "--columns names one column twice");
    EXPECT_EQ(outcome("0 7 1 2", {"t", "who", "x", "z"}),
              "line 1: --columns needs a header with those names above the first row, or numbers");
    EXPECT_EQ(outcome("Tick,id,x,y,pos_z\n0,7,1,2,3\n"),
              "line 1: with x, y and z it is not clear which two are the ground; pass --columns "
              "\"Tick,id,x,y\" if z "
              "is height, or --columns \"Tick,id,x,pos_z\" if y is");
}

TEST(Tracks, ColumnsMayBeNumbers) {
    const Columns numbers = {"1", "2", "3", "5"};
    for (const char* text : {
             "0 7 1.5 0 -2 0 0 0\n10 7 2.5 0 -2 0 0 0\n",
             "0,7,1.5,0,-2,0,1,-1,-1,\n10,7,2.5,0,-2,0,1,-1,-1,-1\n",
             "a,b,c,d,e\n0,7,1.5,,-2\n10,7,2.5,,-2\n",
         })
        EXPECT_EQ(outcome(text, numbers), two_steps) << text;
    EXPECT_TRUE(outcome("0 7 1 2\n", numbers).starts_with("line 1: found 4 fields"));
    EXPECT_TRUE(outcome("0 7 1 2 3 4\n1 7 1 2 3\n", numbers).starts_with("line 2: found 5 fields"));
}

TEST(Tracks, AHintFitsTheFile) {
    const std::string rows = "7 0 1.5 99 -2\n7 10 2.5 99 -2\n", text = "# PersID Frame X Y Z\n" + rows;
    EXPECT_TRUE(outcome(text).ends_with(
        "\"Frame,PersID,X,Y\" if z is height, or --columns \"Frame,PersID,X,Z\" if y is"));
    EXPECT_EQ(outcome(text, {"Frame", "PersID", "X", "Z"}), two_steps);
    EXPECT_EQ(outcome(text, {"2", "1", "3", "5"}), two_steps);
    EXPECT_TRUE(
        outcome(text, {"1", "2", "3", "5"}).starts_with("line 1: --columns takes 'PersID' for the frame"));

    const std::string unknown = "# Nr Frame X Y Z\n" + rows;
    EXPECT_NE(outcome(unknown).find("pass --columns \"Frame,NAME,X,Y\""), std::string::npos);
    EXPECT_TRUE(
        outcome(unknown, {"1", "2", "3", "5"}).starts_with("line 1: --columns takes 'Frame' for the id"));
}

TEST(Tracks, ErrorsNameTheLineAndTheCause) {
    const std::pair<const char*, const char*> rows[] = {
        {"", "there are no rows"},
        {"frame id x y\n\n", "there are no rows"},
        {"0 7 1 2\r\n\r\n1 7 1\r\n", "line 3: found 3 fields"},
        {"0 7 1 2 3\n", "line 1: found 5 fields"},
        {"0,7,1,5,2,5\n", "line 1: found 6 fields"},
        {"0,7,1,2\n1;7;1;2\n", "line 2: found 1 field"},
        {"frame id x y speed\n0 7 2 3\n", "line 2: found 4 fields"},
        {"0,7,1,2\n#DIV/0!,7,1,2\n", "line 2: frame is '#DIV/0!'"},
        {"#N/A 7 1 2\n1 7 1 2\n", "line 1: frame is '#N/A'"},
        {"0,7,,2\n", "line 1: x is empty"},
        {"0 7 1 2m\n", "line 1: y is '2m', which is not a plain number"},
        {"0 guard left right\n1 7 1 2\n", "line 1: id is 'guard', which is not a plain number"},
        {"0 7 0x10 2\n", "line 1: x is '0x10', which is not a plain number"},
        {"0 7 1,234.5 2\n", "line 1: x is '1,234.5', which is not a plain number"},
        {"0 7 nan 2\n", "line 1: x is 'nan', which is not a finite float"},
        {"0 7 1 1e39\n", "line 1: y is '1e39', which is not a finite float"},
        {"0.4 7 1 2\n", "line 1: frame is '0.4', which is not a whole number"},
        {"0 99999999999999999999 1 2\n", "line 1: id is '99999999999999999999', which is not a whole number"},
        {"0;7;1;2\n1;7;1,250;2\n", "line 2: the comma in '1,250' could mark decimals or thousands"},
        {"0;7;1.5;2\n1;7;1,250;2\n", "line 2: '1,250' and '1.5' on line 1 mix commas and points"},
        {"0 7 1 2\n0 8 1 2\n0.0 7 3 4\n", "line 3: id 7 is already in frame 0, on line 1"},
        {"frame,id,x,y,z\n0,7,1,2,3\n", "line 1: with x, y and z it is not clear"},
        {"frame,id,agent,x,y\n0,7,1,2,3\n", "line 1: both 'id' and 'agent' could be the id column"},
        {"id,when,x,y\n7,0,1,2\n", "line 1: found no frame column"},
        {"# id frame east north\n7 0 1 2\n", "line 1: found no x column"},
        {"walker_id,t,x,y\n7,0,1,2\n", "line 1: found no frame column"},
        {"# walker_id t x y\n7 0 1 2\n", "line 1: found no frame column"},
        {"# id t px py\n7 0 1 2\n", "line 1: found no frame column"},
        {"name,frame,id,x,y\n\"a\nb\",0,7,1,2\nc,1,7,1,y\n", "line 4: y is 'y'"},
        {"Night shift\n0 7 1 2\n", "line 1: 'Night shift' is neither a row nor a header"},
        {"id,frame,x,y\n-,-,m,m\n7,0,1,2\n", "line 2: frame is '-'"},
    };
    for (const auto& [text, message] : rows)
        EXPECT_EQ(outcome(text).substr(0, std::string_view(message).size()), message) << text;
}

TEST(Tracks, FacingComesFromTheMotion) {
    // It waits, walks north, waits, walks west and waits.
    EXPECT_EQ(outcome("0 1 0 0\n1 1 0 0\n2 1 0 3\n3 1 0 3\n9 1 -2 3\n10 1 -2 3\n"),
              "0:1@0,0>0,1 1:1@0,0>0,1 2:1@0,3>0,1 3:1@0,3>0,1 9:1@-2,3>-1,0 10:1@-2,3>-1,0 ");

    const Tracks tracks = parse_tracks("0 1 0 0\n0 2 5 5\n0 3 9 0\n1 1 1 0\n1 2 5 5\n");
    EXPECT_EQ(tracks.agent_count, 3U);
    EXPECT_EQ(tracks.motionless_count, 2U);
    EXPECT_EQ(tracks.extent, 9);
}

TEST(Tracks, KeepsBigIdsAndFarPositionsApart) {
    EXPECT_EQ(outcome("0 9007199254740992 49999999.75 0\n0 9007199254740993.0 50000000.25 0\n"),
              "0:9007199254740992@-0.25,0>0,0 0:9007199254740993@0.25,0>0,0 ");
    EXPECT_EQ(outcome("0 18446744073709551615 1 0\n0 -1 2 0\n"),
              "0:-1@2,0>0,0 0:18446744073709551615@1,0>0,0 ");
}

} // namespace
} // namespace demo
