#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>

#include "support/caps.hpp"
#include "support/test_map.hpp"

// Each limit of osm-route and of an open map gives its refusal with little memory and time.
namespace osmroute::test {
namespace {

using testing::HasSubstr;

class RequestLimits : public testing::Test {
  protected:
    /// Each is a line of shell, and a part of its refusal.
    void expect_refusals(std::initializer_list<std::array<std::string, 2>> cases) const {
        const Caps caps(400);
        for (const auto& [line, clue] : cases) {
            // An endless source complains of its closed pipe if the signal for that is ignored.
            const std::string quiet_sources =
                "yes() { command yes \"$@\" 2>/dev/null; }; tr() { command tr \"$@\" 2>/dev/null; }; ";
            const Outcome outcome =
                run_shell(quiet_sources + line,
                          {.environment = {"OSM_ROUTE_MAP=" + sketch.map_file().string()}, .output_file = "/dev/null"});
            EXPECT_THAT(refusal_of(2, outcome), HasSubstr(clue)) << line;
        }
    }

    static std::string refusal(const std::function<void()>& request) {
        const Caps caps(200);
        return error_of(ErrorCode::bad_request, request);
    }

    SketchMap sketch{map_p()};
    const Map& map = sketch.map();
    Coordinate a = sketch.sketch().at('a');
};

TEST_F(RequestLimits, OfOptions) {
    const std::string route = "osm-route 48,11 48,11.001 ";
    expect_refusals({{"osm-route $(yes 48,11 | head -10001)", "2 to 10000 points"},
                     {route + "--all-shortest --limit 10001", "to 10000"},
                     {route + "--alternatives 101", "to 100"},
                     {route + "--max-snap 21000001", "to 21000000"},
                     {route + "--threads 1025", "to 1024"},
                     {route + "--height 1e7", "--height"},
                     {"osm-route nearest 48,11 --number 1001", "to 1000"},
                     {"osm-route match x.gpx --accuracy 201", "to 200"},
                     {"osm-route isochrone 48,11 --minutes 1441", "1440 minutes"},
                     {"osm-route isochrone 48,11 --km 2001", "2000 kilometres"},
                     {"osm-route isochrone 48,11 --minutes $(seq -s, 61)", "60 limits"}});
}

TEST_F(RequestLimits, OfEndlessRows) {
    expect_refusals({{"(echo lat,lon; yes 48,11) | osm-route table -", "more than 1,000,000 points"},
                     {"(echo lat,lon; yes 48,11) | osm-route trip -", "more than 1,000 points"},
                     {"(echo lat,lon; yes 48,11) | osm-route match -", "more than 2,000,000 points"},
                     {"(echo lat,lon,name; yes 48,11,$(printf %01001d 0)) | osm-route table -", "over 1,000 bytes"}});
}

TEST_F(RequestLimits, OfAnEndlessRow) {
    for (const std::string command : {"batch --threads 2", "table", "trip", "match"}) {
        const std::string header = command.starts_with("batch") ? "from_lat,from_lon,to_lat,to_lon" : "lat,lon";
        const auto fed = [&](const char* source) {
            return fmt::format("(echo {}; {}) | osm-route {} -", header, source, command);
        };
        expect_refusals({{fed(R"(yes 1 | tr '\n' 1)"), "longer than 16 MB"},
                         {fed(R"(yes , | tr '\n' ,)"), "longer than 16 MB"},
                         {fed(R"(echo '"'; yes)"), "quote that never closes"},
                         {fmt::format("osm-route {} /dev/zero", command), "not text"}});
    }
}

TEST_F(RequestLimits, OfAreas) {
    const std::string route = "osm-route 48,11 48,11.001 --avoid-area ";
    expect_refusals(
        {{route + "/dev/zero", "over 100 MB"},
         {R"((yes '{"type":"GeometryCollection","geometries":[' | head -50000; yes ']}' | head -50000) | )" + route +
              "/dev/stdin",
          "deep"}});
}

TEST_F(RequestLimits, OfNesting) {
    const std::string json = R"((echo '{"a":'; yes [[[[[[[[[ | head -5000000) >deep; osm-route )";
    expect_refusals(
        {{json + "match deep", "nested over 100 deep"},
         {json + "48,11 48,11.001 --avoid-area deep", "nested over 100 deep"},
         {"(echo '<gpx>'; yes '<a>' | head -10000000) >deep; osm-route match deep", "nested over 100 deep"}});
}

TEST_F(RequestLimits, OfTheLibrary) {
    const std::vector<Coordinate> million(1'000'001, a);
    const auto points = [&](std::size_t count) { return std::vector(count, a); };
    EXPECT_THAT(refusal([&] { std::ignore = map.route({points(10'001)}); }), HasSubstr("10000"));
    EXPECT_THAT(refusal([&] { std::ignore = map.route({.points = points(2), .tied_routes = SIZE_MAX}); }),
                HasSubstr("10000"));
    EXPECT_THAT(refusal([&] { std::ignore = map.nearest(a, {}, 1001); }), HasSubstr("1000"));
    EXPECT_THAT(refusal([&] { std::ignore = map.table({million, points(1)}); }), HasSubstr("1000000"));
    EXPECT_THAT(refusal([&] { std::ignore = map.table({points(1), million}); }), HasSubstr("1000000"));
    EXPECT_THAT(refusal([&] { std::ignore = map.trip({points(1001)}); }), HasSubstr("1000"));
    EXPECT_THAT(refusal([&] { std::ignore = map.isochrone({a, std::vector(61, 1.0)}); }), HasSubstr("60"));
    EXPECT_THAT(refusal([&] { std::ignore = map.isochrone({a, {INFINITY}}); }), HasSubstr("1440"));

    Ring circle;
    for (int i = 0; i < 1'000'000; ++i) circle.push_back({std::sin(i * 6.283e-6), std::cos(i * 6.283e-6)});
    circle.push_back(circle.front());
    EXPECT_THAT(refusal([&] {
                    std::ignore = map.route({points(2), {.rules = {.closed_areas = {{circle}}}}});
                }),
                HasSubstr("1000000"));
}

TEST_F(RequestLimits, TheLargestThatIsAllowedIsAnswered) {
    const Caps caps(400);
    EXPECT_EQ(map.route({std::vector(10'000, a)}).routes.front().legs.size(), 9999U);
    EXPECT_FALSE(map.route({.points = sketch.sketch().points("ad"), .alternatives = SIZE_MAX}).routes.empty());
    EXPECT_FALSE(map.nearest({-48, -169}, {.max_snap_metres = 2.1e7}, 1000).empty());
    EXPECT_NO_THROW(std::ignore = map.isochrone({a, {1440}}));
    EXPECT_NO_THROW(std::ignore = map.isochrone({a, {2000}, IsochroneRequest::Unit::kilometres}));
}

}  // namespace
}  // namespace osmroute::test
