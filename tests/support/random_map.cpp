#include "support/random_map.hpp"

#include <array>
#include <map>

#include "support/dice.hpp"

namespace osmroute::test {
namespace {

constexpr double kBlockMetres = 100;
constexpr const char* kStreet = "highway=residential";

constexpr std::array kClasses{kStreet,
                              kStreet,
                              kStreet,
                              kStreet,
                              kStreet,
                              kStreet,
                              kStreet,
                              kStreet,
                              "highway=primary",
                              "highway=primary|maxspeed=70",
                              "highway=tertiary|surface=gravel",
                              "highway=tertiary",
                              "highway=service",
                              "highway=motorway",
                              "highway=footway",
                              "highway=cycleway"};
constexpr std::array kWayRules{"oneway=yes",
                               "oneway=yes",
                               "oneway=-1",
                               "oneway=yes|oneway:bicycle=no",
                               "oneway=alternating",
                               "access=private",
                               "motor_vehicle=destination",
                               "access=no",
                               "maxheight=3.5",
                               "bicycle=dismount",
                               "vehicle:backward=no",
                               "foot=no"};
constexpr std::array kNodeTags{"barrier=bollard",
                               "barrier=gate",
                               "barrier=gate|access=private",
                               "barrier=gate|locked=yes",
                               "barrier=height_restrictor|maxheight=3",
                               "highway=traffic_signals"};
constexpr std::array kFerries{"route=ferry", "route=ferry|duration=00:01", "route=ferry|duration=PT10S"};
constexpr std::array kRestrictions{"restriction=no_left_turn",     "restriction=no_straight_on",
                                   "restriction=no_u_turn",        "restriction=no_right_turn|except=bicycle",
                                   "restriction:hgv=no_left_turn", "restriction=only_straight_on"};

class TownBuilder {
  public:
    explicit TownBuilder(const RandomMapOptions& options) : options_(options), dice_(options.seed) {}

    OsmData build() && {
        const int side = options_.side;
        for (int i = 0; i < side * side; ++i) {
            const int row = i / side;
            add_node(moved(options_.origin, i % side * kBlockMetres, row * kBlockMetres), 0.03);
        }
        for (int junction = 1; junction <= side * side; ++junction) {
            if (junction % side != 0) join(junction, junction + 1);
            if (junction + side <= side * side) join(junction, junction + side);
            if (dice_.chance(0.04)) add_way({junction, add_node_by(junction), add_node_by(junction), junction});
            if (dice_.chance(0.08)) add_way({junction, add_node_by(junction)});
            if (dice_.chance(0.04)) add_way({add_node_by(junction), add_node_by(junction)});
        }
        for (int i = 0; options_.has_rules && i < side / 4; ++i) {
            const int pier = 1 + dice_.below(side);
            add_way({pier, add_node_by(pier), side * side - dice_.below(side)}).tags = dice_.pick(kFerries);
        }
        for (int i = 0; options_.has_rules && i < side * side / 5; ++i) add_restrictions();
        return std::move(data_);
    }

  private:
    std::int64_t add_node(Coordinate near, double chance_of_tags) {
        const double east = dice_.between(-35, 35);
        const Coordinate at = moved(near, east, dice_.between(-35, 35));
        const bool is_tagged = options_.has_rules && dice_.chance(chance_of_tags);
        data_.nodes.push_back({std::ssize(data_.nodes) + 1, at, is_tagged ? dice_.pick(kNodeTags) : ""});
        return data_.nodes.back().id;
    }

    std::int64_t add_node_by(std::int64_t node) { return add_node(data_.nodes[node - 1].at, 0.15); }

    OsmWay& add_way(const std::vector<std::int64_t>& nodes) {
        OsmWay way{std::ssize(data_.ways) + 1, nodes, options_.has_rules ? dice_.pick(kClasses) : kStreet};
        if (options_.has_rules && dice_.chance(0.25)) way.tags += std::string("|") + dice_.pick(kWayRules);
        ways_ending_at_[nodes.front()].push_back(way.id);
        ways_ending_at_[nodes.back()].push_back(way.id);
        return data_.ways.emplace_back(std::move(way));
    }

    void join(std::int64_t from, std::int64_t to) {
        if (dice_.chance(0.1)) return;
        if (dice_.chance(0.5)) std::swap(from, to);
        const bool is_straight = dice_.chance(0.7);
        if (is_straight) add_way({from, to});
        if (!is_straight || dice_.chance(0.06)) add_way({from, add_node_by(from), to});
    }

    /// Cuts several restrictions from one random walk, so that they overlap and nest.
    void add_restrictions() {
        constexpr int kWalkLength = 5;
        std::vector<std::int64_t> ways;
        std::vector<std::int64_t> ends;
        for (std::int64_t at = dice_.pick(data_.ways).nodes.front(); std::ssize(ways) < kWalkLength;) {
            const std::int64_t way = dice_.pick(ways_ending_at_[at]);
            if (!ways.empty() && way == ways.back() && dice_.chance(0.9)) continue;
            const std::vector<std::int64_t>& nodes = data_.ways[way - 1].nodes;
            at = nodes.front() == at ? nodes.back() : nodes.front();
            ways.push_back(way);
            ends.push_back(at);
        }
        for (int count = 1 + dice_.below(3); count > 0; --count) {
            const int first = dice_.below(kWalkLength - 1);
            const int last = first + dice_.below(kWalkLength - 1 - first);
            OsmRelation relation{std::ssize(data_.relations) + 1,
                                 {{"way", ways[first], "from"}},
                                 std::string("type=restriction|") + dice_.pick(kRestrictions)};
            if (first == last) relation.members.push_back({"node", ends[first], "via"});
            for (int via = first + 1; via <= last; ++via) relation.members.push_back({"way", ways[via], "via"});
            relation.members.push_back({"way", dice_.pick(ways_ending_at_[ends[last]]), "to"});
            data_.relations.push_back(std::move(relation));
        }
    }

    RandomMapOptions options_;
    Dice dice_;
    OsmData data_;
    std::map<std::int64_t, std::vector<std::int64_t>> ways_ending_at_;
};

}  // namespace

OsmData random_map(const RandomMapOptions& options) { return TownBuilder(options).build(); }

Coordinate grid_point(double column, double row) {
    // 100.02 m: a whole number of centimetres, so that every block rounds to the same length.
    constexpr double kBlockDegrees = 0.0008995;
    return {row * kBlockDegrees, column * kBlockDegrees};
}

OsmData grid_map(int columns, int rows) {
    OsmData data;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const std::int64_t node = std::ssize(data.nodes) + 1;
            data.nodes.push_back({node, grid_point(column, row)});
            if (column > 0) data.ways.push_back({2 * node, {node - 1, node}, kStreet});
            if (row > 0) data.ways.push_back({2 * node + 1, {node - columns, node}, kStreet});
        }
    }
    return data;
}

}  // namespace osmroute::test
