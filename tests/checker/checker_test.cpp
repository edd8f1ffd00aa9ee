#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

#include "checker/route_checker.hpp"

namespace osmroute::checker {
namespace {

using Ids = std::vector<std::int64_t>;

std::string tags_xml(const std::string& tags) {
    std::istringstream words{tags};
    std::string xml;
    for (std::string tag; std::getline(words, tag, '|');) {
        const auto equals = tag.find('=');
        xml += "<tag k='" + tag.substr(0, equals) + "' v='" + tag.substr(equals + 1) + "'/>";
    }
    return xml;
}

std::string node(int id, const std::string& tags = "", const std::string& place = "lat='0' lon='0'") {
    return "<node id='" + std::to_string(id) + "' " + place + ">" + tags_xml(tags) + "</node>";
}

std::string nodes(int first, int last) {
    std::string xml;
    for (int id = first; id <= last; ++id) xml += node(id);
    return xml;
}

std::string way(int id, const Ids& refs, const std::string& tags = "highway=residential") {
    std::string xml = "<way id='" + std::to_string(id) + "'>";
    for (const auto ref : refs) xml += "<nd ref='" + std::to_string(ref) + "'/>";
    return xml + tags_xml(tags) + "</way>";
}

// Members are written as in "from w12 via n2 to w23".
std::string relation(const std::string& members, const std::string& tags, int id = 900) {
    std::istringstream words{members};
    std::string xml = "<relation id='" + std::to_string(id) + "'>";
    for (std::string role, member; words >> role >> member;) {
        xml += "<member role='" + role + "' type='" + (member[0] == 'n' ? "node" : "way");
        xml += "' ref='" + member.substr(1) + "'/>";
    }
    return xml + tags_xml(tags) + "</relation>";
}

RouteChecker load(const std::string& objects) {
    const auto file = std::filesystem::path{testing::TempDir()} / ("checker-" + std::to_string(getpid()) + ".osm");
    std::ofstream{file} << "<osm version='0.6'>" << objects << "</osm>";
    RouteChecker checker{file};
    std::filesystem::remove(file);
    return checker;
}

// The initials of those for whom the trip is legal: car, truck, bike ridden, bike pushed, foot.
std::string who_may(const std::string& objects, const Ids& trip_nodes, const Ids& trip_ways) {
    const RouteChecker checker = load(objects);
    const Trip trip{trip_nodes, trip_ways, {}};
    const Trip pushed{trip_nodes, trip_ways, std::vector<bool>(trip_ways.size(), true)};
    std::string initials;
    if (checker.violations(Traveller::car, trip).empty()) initials += 'c';
    if (checker.violations(Traveller::truck, trip).empty()) initials += 't';
    if (checker.violations(Traveller::bike, trip).empty()) initials += 'b';
    if (checker.violations(Traveller::bike, pushed).empty()) initials += 'p';
    if (checker.violations(Traveller::foot, trip).empty()) initials += 'f';
    return initials;
}

const char* const everyone = "ctbpf";

struct TagCase {
    std::string tags;
    std::string forward;
    std::string backward = forward;
};

void expect_on_way(const std::string& common_tags, const std::vector<TagCase>& cases) {
    for (const TagCase& row : cases) {
        const std::string map = nodes(1, 2) + way(12, {1, 2}, common_tags + row.tags);
        EXPECT_EQ(who_may(map, {1, 2}, {12}), row.forward) << row.tags;
        EXPECT_EQ(who_may(map, {2, 1}, {12}), row.backward) << row.tags;
    }
}

std::string street_through(const std::string& tags) { return node(1) + node(2, tags) + node(3) + way(13, {1, 2, 3}); }

// Ways 12, 23, 34 and 45 in a row, with side roads 26, 37 and 48. Way 34 is drawn backwards.
std::string comb() {
    return nodes(1, 8) + way(12, {1, 2}) + way(23, {2, 3}) + way(34, {4, 3}) + way(45, {4, 5}) + way(26, {2, 6}) +
           way(37, {3, 7}) + way(48, {4, 8});
}

std::string comb_with(const std::string& members, const std::string& value) {
    return relation(members, "type=restriction|restriction=" + value) + comb();
}

TEST(Checker, SegmentsMustBeConsecutiveInTheirWay) {
    const std::string map = way(13, {1, 2, 2, 3, 99, 4, 5}) + nodes(1, 5);
    EXPECT_EQ(who_may(map, {}, {}), everyone);
    EXPECT_EQ(who_may(map, {1, 2, 3}, {13, 13}), everyone);
    EXPECT_EQ(who_may(map, {4, 5}, {13}), everyone);
    EXPECT_EQ(who_may(map, {1, 3}, {13}), "");
    EXPECT_EQ(who_may(map, {1, 2}, {14}), "");
    EXPECT_EQ(who_may(map, {3, 4}, {13}), "");
    EXPECT_EQ(who_may(map, {3, 99, 4}, {13, 13}), "");
    EXPECT_EQ(who_may(map, {1, 2, 3}, {13}), "");
}

TEST(Checker, OnlyTheAntimeridianJoinsNodesInOnePlace) {
    const std::string rest = node(1) + node(4) + way(12, {1, 2}) + way(34, {3, 4}) + node(2, "", "lat='5' lon='180'");
    EXPECT_EQ(who_may(rest + node(3, "", "lat='5' lon='-180'"), {1, 2, 4}, {12, 34}), everyone);
    EXPECT_EQ(who_may(rest + node(3, "", "lat='5' lon='-180'"), {1, 3, 4}, {12, 34}), everyone);
    EXPECT_EQ(who_may(rest + node(3, "barrier=bollard", "lat='5' lon='-180'"), {1, 2, 4}, {12, 34}), "bpf");
    EXPECT_EQ(who_may(rest + node(3, "", "lat='6' lon='-180'"), {1, 2, 4}, {12, 34}), "");
    EXPECT_EQ(who_may(rest + node(3, "", "lat='5' lon='180'"), {1, 2, 4}, {12, 34}), "");
}

TEST(Checker, HighwayClasses) {
    expect_on_way("", {{"highway=track", everyone},
                       {"route=ferry", everyone},
                       {"building=yes", ""},
                       {"highway=construction|access=yes", ""},
                       {"highway=motorway", "ct", ""},
                       {"highway=motorway|oneway=no|bicycle=yes", "ctb"},
                       {"highway=motorway_link", "ct"},
                       {"highway=trunk|motorroad=yes", "ct"},
                       {"highway=busway", ""},
                       {"highway=cycleway", "bpf"},
                       {"highway=footway|access=yes", "pf"},
                       {"highway=footway|bicycle=yes", "bpf"},
                       {"highway=pedestrian|motor_vehicle=delivery", "ctpf"},
                       {"highway=steps|motor_vehicle=yes", "pf"}});
}

TEST(Checker, AccessChains) {
    expect_on_way("highway=residential|", {{"access=no", ""},
                                           {"access=private", everyone},
                                           {"access=no|foot=yes", "f"},
                                           {"vehicle=no|motorcar=yes", "cf"},
                                           {"motorcar=no", "tbpf"},
                                           {"motor_vehicle=agricultural;forestry", "bpf"},
                                           {"motor_vehicle=forestry; destination", everyone},
                                           {"motor_vehicle=no|motorcar=perhaps", "bpf"},
                                           {"hgv=no|hgv:forward=yes", everyone, "cbpf"},
                                           {"bicycle=dismount", "ctpf"},
                                           {"foot=no", "ctb"},
                                           {"access:conditional=no @ (Mo-Su)", everyone}});
}

TEST(Checker, OneWays) {
    expect_on_way("highway=residential|", {{"oneway=yes", everyone, "pf"},
                                           {"oneway=-1", "pf", everyone},
                                           {"oneway=1|oneway:bicycle=no", everyone, "bpf"},
                                           {"oneway=true|cycleway:left=opposite_lane", everyone, "bpf"},
                                           {"junction=roundabout", everyone, "pf"},
                                           {"junction=circular|oneway=no", everyone},
                                           {"oneway=reversible", "pf"},
                                           {"oneway=alternating", everyone}});
}

TEST(Checker, SizeLimits) {
    expect_on_way("highway=residential|", {{"maxheight=4", everyone},
                                           {"maxheight=3,5", "cbpf"},
                                           {"maxheight=1.5 m", "bpf"},
                                           {"maxheight=13&apos;1\"", "cbpf"},
                                           {"maxheight=13&apos;2\"", everyone},
                                           {"maxheight=default", everyone},
                                           {"maxwidth=1.8", "bpf"},
                                           {"maxlength=12", "cbpf"},
                                           {"maxweight=7500 kg", "cbpf"},
                                           {"maxweight=42 st", "cbpf"},
                                           {"maxweight=42 t", everyone}});
}

TEST(Checker, NodesPassedThrough) {
    const std::vector<TagCase> cases{{"barrier=bollard", "bpf"},
                                     {"barrier=bollard|motorcar=yes", "cbpf"},
                                     {"barrier=stile", "f"},
                                     {"barrier=gate", everyone},
                                     {"barrier=gate|access=yes|locked=yes", ""},
                                     {"barrier=height_restrictor|maxheight=2", "cbpf"},
                                     {"motor_vehicle:backward=no", everyone, "bpf"},
                                     {"highway=crossing|bicycle=no", everyone},
                                     {"highway=crossing|bicycle=no|barrier=kerb", "ctf"}};
    for (const TagCase& row : cases) {
        const std::string map = street_through(row.tags);
        EXPECT_EQ(who_may(map, {1, 2, 3}, {13, 13}), row.forward) << row.tags;
        EXPECT_EQ(who_may(map, {3, 2, 1}, {13, 13}), row.backward) << row.tags;
        EXPECT_EQ(who_may(map, {1, 2}, {13}), everyone) << row.tags;
        EXPECT_EQ(who_may(map, {2, 3}, {13}), everyone) << row.tags;
        EXPECT_EQ(who_may(map, {1, 2, 1}, {13, 13}), everyone) << row.tags;
    }
}

TEST(Checker, WhomARestrictionBinds) {
    const std::vector<TagCase> cases{{"type=restriction|restriction=no_left_turn", "f"},
                                     {"type=restriction|restriction=no_left_turn|except=psv; bicycle", "bpf"},
                                     {"type=restriction|restriction=no_left_turn|except=motorcars", "f"},
                                     {"type=restriction|restriction:motorcar=no_left_turn", "tbpf"},
                                     {"type=restriction|restriction:foot=no_left_turn", "ctbp"},
                                     {"type=restriction:hgv|restriction=no_left_turn", "cbpf"},
                                     {"type=restriction|restriction=no_right_turn_on_red", everyone}};
    for (const TagCase& row : cases) {
        const std::string map = comb() + relation("from w12 via n2 to w26", row.tags);
        EXPECT_EQ(who_may(map, {1, 2, 6}, {12, 26}), row.forward) << row.tags;
        EXPECT_EQ(who_may(map, {1, 2, 3}, {12, 23}), everyone) << row.tags;
    }
}

TEST(Checker, BanWithViaWaysInAnyOrder) {
    const std::string map = comb_with("from w12 via w34 via w23 to w48", "no_left_turn");
    EXPECT_EQ(who_may(map, {1, 2, 3, 4, 8}, {12, 23, 34, 48}), "f");
    EXPECT_EQ(who_may(map, {1, 2, 3, 4, 5}, {12, 23, 34, 45}), everyone);
    EXPECT_EQ(who_may(map, {6, 2, 3, 4, 8}, {26, 23, 34, 48}), everyone);
    EXPECT_EQ(who_may(map, {2, 3, 4, 8}, {23, 34, 48}), everyone);
}

TEST(Checker, MandatorySequenceMayBeCutShortButNotLeft) {
    const std::string map = comb_with("from w12 via w23 to w34", "only_straight_on");
    EXPECT_EQ(who_may(map, {1, 2, 3, 4, 8}, {12, 23, 34, 48}), everyone);
    EXPECT_EQ(who_may(map, {1, 2, 3}, {12, 23}), everyone);
    EXPECT_EQ(who_may(map, {6, 2, 3, 7}, {26, 23, 37}), everyone);
    EXPECT_EQ(who_may(map, {1, 2, 6}, {12, 26}), "f");
    EXPECT_EQ(who_may(map, {1, 2, 3, 7}, {12, 23, 37}), "f");
}

TEST(Checker, ContradictoryMandatoryTurnsAllowEither) {
    const std::string map = comb_with("from w12 via n2 to w23", "only_straight_on") + node(9) + way(29, {2, 9}) +
                            relation("from w12 via n2 to w26", "type=restriction|restriction=only_left_turn", 901);
    EXPECT_EQ(who_may(map, {1, 2, 3}, {12, 23}), everyone);
    EXPECT_EQ(who_may(map, {1, 2, 6}, {12, 26}), everyone);
    EXPECT_EQ(who_may(map, {1, 2, 9}, {12, 29}), "f");
}

TEST(Checker, NoEntryAndNoExitBanEveryPair) {
    const std::string no_entry = comb_with("from w12 from w26 via n2 to w23", "no_entry");
    EXPECT_EQ(who_may(no_entry, {1, 2, 3}, {12, 23}), "f");
    EXPECT_EQ(who_may(no_entry, {6, 2, 3}, {26, 23}), "f");
    EXPECT_EQ(who_may(no_entry, {1, 2, 6}, {12, 26}), everyone);
    EXPECT_EQ(who_may(comb_with("from w12 via n2 to w23 to w26", "no_exit"), {1, 2, 6}, {12, 26}), "f");
}

TEST(Checker, MalformedRestrictionsBindNobody) {
    for (const char* members : {"from w12 via n2 to w99", "from w12 via n2 to w34", "from w12 to w23",
                                "from w12 from w26 via n2 to w23", "from w12 via n2 to w67"}) {
        const std::string map = comb_with(members, "only_straight_on") + way(67, {6, 2, 7});
        EXPECT_EQ(who_may(map, {1, 2, 6}, {12, 26}), everyone) << members;
    }
}

TEST(Checker, TurningBack) {
    EXPECT_EQ(who_may(street_through(""), {1, 2, 1}, {13, 13}), "");
    EXPECT_EQ(who_may(street_through(""), {2, 3, 2}, {13, 13}), everyone);
    EXPECT_EQ(who_may(comb(), {1, 2, 1}, {12, 12}), "");
    EXPECT_EQ(who_may(comb_with("from w12 via n2 to w12", "only_u_turn"), {1, 2, 1}, {12, 12}), "ctbp");
    EXPECT_EQ(who_may(comb_with("from w12 via w23 to w23", "only_u_turn"), {1, 2, 3, 2}, {12, 23, 23}), "ctbp");
    EXPECT_EQ(who_may(comb_with("from w45 via n5 to w45", "no_u_turn"), {4, 5, 4}, {45, 45}), "f");

    const std::vector<TagCase> other_ways{{"highway=service", ""},
                                          {"highway=service|oneway=-1", "ctbp"},
                                          {"highway=service|access=private", everyone},
                                          {"highway=path", "ct"},
                                          {"highway=track", everyone}};
    for (const TagCase& row : other_ways) {
        const std::string map = nodes(1, 3) + way(12, {1, 2}) + way(23, {2, 3}, row.tags);
        EXPECT_EQ(who_may(map, {1, 2, 1}, {12, 12}), row.forward) << row.tags;
    }
}

TEST(Checker, MessagesNameTheObjects) {
    const RouteChecker checker = load(comb_with("from w12 via n2 to w26", "no_left_turn"));
    const std::vector<std::string> expected{
        "node 2, reached by way 12: breaks turn restriction 900",
        "way 26 from node 6 to node 7: not a segment of a highway or ferry in the map"};
    EXPECT_EQ(checker.violations(Traveller::car, {{1, 2, 6, 7}, {12, 26, 26}, {}}), expected);
}

}  // namespace
}  // namespace osmroute::checker
