#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/json.hpp"
#include "support/test_map.hpp"
#include "support/xml.hpp"

namespace osmroute::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

const std::string kHeader = "from_lat,from_lon,to_lat,to_lon";
const std::string kPair = "-33.5,-70.5,-33.5,-70.498";
const std::string kIsland = "-33.5,-70.495";

class BulkCommands : public testing::Test {
  protected:
    /// `line` is shell, in a folder where `in.csv` holds the text.
    [[nodiscard]] Outcome shell(const std::string& line, std::string_view text = "") const {
        folder.write("in.csv", text);
        return run_shell(line, {folder.path(), {"OSM_ROUTE_MAP=" + map.map_file().string()}});
    }
    [[nodiscard]] Outcome batch(std::string_view text, const std::string& options = "") const {
        return shell("osm-route batch in.csv " + options, text);
    }
    [[nodiscard]] Outcome table(std::string_view text, const std::string& options = "") const {
        return shell("osm-route table in.csv " + options, text);
    }

    TempFolder folder;
    SketchMap map{Sketch("a - - - b - c   d - e", "a>b bc de", {-33.5, -70.5})};
    Cost cost = map.map().route({{{-33.5, -70.5}, {-33.5, -70.498}}}).routes.front().cost;
    std::string answer = fmt::format("ok,{:.1f},{:.1f}", cost.metres + 1e-9, cost.seconds + 1e-9);
};

TEST_F(BulkCommands, ABatchKeepsItsRowsAndCountsThoseThatFail) {
    const Outcome outcome =
        batch("id," + kHeader + ",note\n1," + kPair + ",\"a, \"\"b\"\"\nc\"\n2,-33.5,-70.5," + kIsland +
              ",\n3,-70.5,-33.5,-70.5,-33.5,x\n4,north,1,2,3,y\n5,95,1,2,3\n6," + kPair + ",one,more\n");
    EXPECT_EQ(output_of(outcome), "id," + kHeader + ",note,status,distance_m,duration_s\n1," + kPair +
                                      ",\"a, \"\"b\"\"\nc\"," + answer + "\n2,-33.5,-70.5," + kIsland +
                                      ",,no_route,,\n3,-70.5,-33.5,-70.5,-33.5,x,no_road,,\n4,north,1,2,3,y,bad_row,,\n"
                                      "5,95,1,2,3,,bad_row,,\n6," +
                                      kPair + ",\"one,more\",bad_row,,\n");
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("6 rows: 1 ok, 1 no_route (first on line 4)"),
                                   HasSubstr("3 bad_row (first on line 6)"), HasSubstr("swapped")));
    EXPECT_EQ(batch(kHeader + "\nx\n", "--quiet").err, "");
    EXPECT_EQ(output_of(batch(kHeader)), kHeader + ",status,distance_m,duration_s\n");
}

TEST_F(BulkCommands, ReadsCsvAsPeopleSaveIt) {
    const std::vector<std::string> forms{
        kHeader + "\n" + kPair,
        "\xEF\xBB\xBF" + kHeader + "\r\n" + kPair + "\r\n",
        kHeader + "\r" + kPair + "\r",
        "from_lat;from_lon;to_lat;to_lon\n-33,5;-70,5;-33,5;-70,498\n",
        "sep=;\nfrom_lat;from_lon;to_lat;to_lon\n-33.5;-70.5;-33.5;-70.498\n;;;\n",
        "note\tfrom_lat\tfrom_lon\tto_lat\tto_lon\n\t-33.5\t-70.5\t-33.5\t-70.498\n",
        "\"from_lat\",\"from_lon\",\"to_lat\",\"to_lon\"\n\"-33,5\",\"-70,5\",\"-33.5\",\"-70.498\"\n",
        "\n\n" + kHeader + "\n\n,,,\n  \n" + kPair + "\n\n",
        "Trips, May; draft\nExported today\n\n" + kHeader + "\n" + kPair + "\n",
        "From Lat, FROM_LON , To-Lat (deg),toLon\n-33.5, -70.5 , −33.5,-7.0498e1\n",
        "dest_lon,origin_lat,dest_lat,origin_lng\n-70.498,-33.5,-33.5,-70.5\n",
        "start_latitude,start_longitude,end_latitude,end_longitude\n" + kPair + "\n",
        "lat1,lon1,lat2,lon2,\n" + kPair + ",\n",
    };
    for (const std::string& form : forms) {
        const Outcome outcome = batch(form);
        EXPECT_THAT(output_of(outcome), EndsWith("," + answer + "\n")) << form;
        EXPECT_EQ(outcome.err, "1 row: 1 ok\n") << form;
    }
    EXPECT_THAT(output_of(batch("я,б,в,г\n-70.5,-33.5,-33.5,-70.498\n", "--columns б,я,в,г")), HasSubstr(answer));
}

TEST_F(BulkCommands, RefusesAFileThatItCannotBeSureOf) {
    const std::vector<std::pair<std::string, const char*>> mistakes{
        {"", "is empty"},
        {kPair + "\n", "no column from_lat"},
        {"from_lat,from_lon,to_lat\n1,2,3\n", "no column to_lon"},
        {"lat,lon,lat,lon\n" + kPair, "--columns"},
        {"start_lat," + kHeader + "\n1," + kPair, "both 'start_lat' and 'from_lat'"},
        {std::string("\xFF\xFE"
                     "f\0r\0",
                     6),
         "UTF-16"},
        {"PK\3\4", "save it as CSV"},
    };
    for (const auto& [text, cause] : mistakes) EXPECT_THAT(refusal_of(2, batch(text)), HasSubstr(cause));
    EXPECT_THAT(refusal_of(2, batch(kHeader, "--columns a,b")), HasSubstr("four names"));
    EXPECT_THAT(refusal_of(2, batch(kHeader, "--columns a,b,c,d")), HasSubstr("no column a"));
    EXPECT_THAT(refusal_of(2, batch(kHeader, "--columns from_lat,from_lat,to_lat,to_lon")), HasSubstr("twice"));
    EXPECT_THAT(refusal_of(2, batch(kHeader, "--profile horse")), HasSubstr("horse"));
    EXPECT_THAT(refusal_of(2, batch(kHeader, "--format gpx")), HasSubstr("csv, json, geojson"));
    EXPECT_THAT(refusal_of(2, shell("osm-route batch absent.csv")), HasSubstr("absent.csv"));
    const Outcome open_quote = batch(kHeader + "\r\n" + kPair + "\r\n\"1,2,3,4\r\n" + kPair);
    EXPECT_EQ(open_quote.status, 2);
    EXPECT_THAT(open_quote.err, HasSubstr("line 3: a quote opens"));
}

TEST_F(BulkCommands, ALongBatchKeepsItsOrderFromAPipeAndOnAnyThreads) {
    std::string text = "n," + kHeader + "\r\n";
    std::string expected = "n," + kHeader + ",status,distance_m,duration_s\n";
    for (int row = 0; row < 20'000; ++row) {
        text += fmt::format("\"{}\n.\",{}\r\n", row, kPair);
        expected += fmt::format("\"{}\n.\",{},{}\n", row, kPair, answer);
    }
    for (const char* line : {"osm-route batch in.csv --threads 1", "cat in.csv | osm-route batch - --threads 5"}) {
        const Outcome outcome = shell(line, text + "last");
        EXPECT_TRUE(output_of(outcome) == expected + "last,,,,,bad_row,,\n") << line;
        EXPECT_THAT(outcome.err, HasSubstr("20,000 ok, 1 bad_row (first on line 40002)"));
    }
    EXPECT_EQ(Json(output_of(batch(text, "--format json"))).items().size(), 20'000U);
}

TEST_F(BulkCommands, TextCannotBecomeAFormulaAndNumbersStayAsTheyAre) {
    const std::vector<std::pair<std::string, std::string>> cells{{"=1+1", "'=1+1"},       {"+A1", "'+A1"},
                                                                 {"-2+3", "'-2+3"},       {"@SUM(A1)", "'@SUM(A1)"},
                                                                 {"\" =1\"", "\"' =1\""}, {"\"\t=1\"", "\"'\t=1\""},
                                                                 {"a;=1", "\"a;=1\""},    {"\x1B[2J", "\"\uFFFD[2J\""},
                                                                 {"-12.50", "-12.50"},    {"007", "007"}};
    for (const auto& [given, written] : cells) {
        EXPECT_EQ(output_of(batch(fmt::format("{0},{1}\n{0},{2}\n", given, kHeader, kPair))),
                  fmt::format("{0},{1},status,distance_m,duration_s\n{0},{2},{3}\n", written, kHeader, kPair, answer));
        EXPECT_THAT(output_of(table("name,lat,lon\n" + given + ",-33.5,-70.5\n")),
                    EndsWith(fmt::format("\n{0},{0},ok,0.0,0.0\n", written)));
    }
}

TEST_F(BulkCommands, ABatchGivesGeometryAsWktOrGeoJson) {
    const std::string text = "status," + kHeader + "\n\"caf\xE9 \"\"\"," + kPair + "\nb,,,,\n";
    EXPECT_THAT(output_of(batch(text, "--geometry")),
                AllOf(StartsWith("input_status," + kHeader + ",status,distance_m,duration_s,geometry\n"),
                      HasSubstr(answer + ",\"LINESTRING (-70.5 -33.5, -70.498 -33.5)\"\n"), EndsWith("bad_row,,,\n")));
    const Json features = Json(output_of(batch(text, "--format geojson")))["features"];
    EXPECT_THAT(features[0]["geometry"]["coordinates"][1].numbers(), ElementsAre(-70.498, -33.5));
    EXPECT_EQ(features[0]["properties"]["input_status"].text(), "caf\uFFFD \"");
    EXPECT_NEAR(features[0]["properties"]["distance_m"].number(), cost.metres, 0.051);
    EXPECT_TRUE(features[1]["geometry"].is_null());
    EXPECT_EQ(Json(output_of(batch(text, "--format json")))[1]["status"].text(), "bad_row");
    EXPECT_TRUE(Json(output_of(batch(kHeader, "--format geojson")))["features"].items().empty());
}

TEST_F(BulkCommands, ATableNamesItsPoints) {
    const std::string text = "Longitude;Name;Latitude\n-70,5;Home;-33,5\n-70,498;;-33,5\n";
    EXPECT_EQ(output_of(table(text)), "from,to,status,distance_m,duration_s\nHome,Home,ok,0.0,0.0\nHome,2," + answer +
                                          "\n2,Home,no_route,,\n2,2,ok,0.0,0.0\n");
    folder.write("targets.csv", "name,id,y,x\nShop,s1,-33.5,-70.498\n");
    EXPECT_THAT(output_of(shell("osm-route table - targets.csv < in.csv", text)), HasSubstr("\nHome,s1," + answer));
    EXPECT_THAT(output_of(table("id,n,e,who\n1,-33.5,-70.5,Ann\n", "--columns n,e,who")), HasSubstr("\nAnn,Ann,ok"));

    const Json json(output_of(table(text, "--format json")));
    EXPECT_NEAR(json["durations"][0][1].number(), cost.seconds, 0.051);
    EXPECT_NEAR(json["distances"][0][1].number(), cost.metres, 0.051);
    EXPECT_TRUE(json["durations"][1][0].is_null());
    EXPECT_THAT(json["destinations"][1]["location"].numbers(), ElementsAre(-70.498, -33.5));
}

TEST_F(BulkCommands, ALargeTableIsTheSameOnAnyThreads) {
    std::string text = "lat,lon\n";
    for (int i = 0; i < 200; ++i) text += fmt::format("-33.5,{}\n", -70.5 + i * 3e-5);
    for (const std::string format : {"--format csv", "--format json"})
        EXPECT_TRUE(output_of(table(text, format + " --threads 1")) == output_of(table(text, format + " --threads 4")));
    EXPECT_EQ(Json(output_of(table(text, "--format json")))["distances"][199].items().size(), 200U);
}

TEST_F(BulkCommands, ATableNamesTheLineOfABadPoint) {
    const std::string top = "lat,lon\n-33.5,-70.5\n\n";
    EXPECT_THAT(refusal_of(2, table(top + "north,1\n")), HasSubstr("line 4: 'north'"));
    EXPECT_THAT(refusal_of(2, table(top + "-33,5,-70,5\n")), HasSubstr("line 4: the row has more cells"));
    EXPECT_THAT(refusal_of(2, table(top + "95,1\n")), HasSubstr("line 4"));
    EXPECT_THAT(refusal_of(1, table(top + "-70.5,-33.5\n")), AllOf(HasSubstr("line 4"), HasSubstr("swapped")));
    folder.write("targets.csv", "lat,lon\n1,1\n");
    EXPECT_THAT(refusal_of(1, table(top, "targets.csv")), HasSubstr("targets.csv, line 2: "));
    EXPECT_THAT(refusal_of(2, table("lat,lon\n")), HasSubstr("no points"));
    EXPECT_THAT(refusal_of(2, table("lat,latitude,lon\n1,1,1\n")), HasSubstr("ambiguous"));
}

TEST_F(BulkCommands, AnIsochroneIsGeoJsonOrSvg) {
    const std::string command = "osm-route isochrone -33.5,-70.498 ";
    const Json features = Json(output_of(shell(command + "--minutes 0.1,1 --reverse --streets")))["features"];
    EXPECT_EQ(features[1]["properties"]["minutes"].number(), 1);
    EXPECT_EQ(features[0]["properties"]["direction"].text(), "to");
    EXPECT_THAT(features[1]["geometry"]["type"].text(), EndsWith("Polygon"));
    EXPECT_EQ(features[2]["properties"]["kind"].text(), "street");
    EXPECT_FALSE(xml_elements(output_of(shell(command + "--km 0.1 --format svg")), "path").empty());
    for (const char* limits : {"", "--minutes 1 --km 1", "--minutes 0", "--minutes soon"})
        EXPECT_THAT(refusal_of(2, shell(command + limits)), HasSubstr("minutes"));
}

}  // namespace
}  // namespace osmroute::test
