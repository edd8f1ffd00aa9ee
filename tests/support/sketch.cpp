#include "support/sketch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <stdexcept>

#include "base/text.hpp"

namespace osmroute::test {
namespace {

constexpr double kColumnMetres = 25;
constexpr double kRowMetres = 50;
constexpr std::int64_t kFirstWayId = 1001;
constexpr std::int64_t kFirstRelationId = 2001;
constexpr std::int64_t kAbsentWayId = 9999;

bool is_letter(char mark) { return std::isalpha(static_cast<unsigned char>(mark)) != 0; }

bool has_key(std::string_view tags, std::string_view key) {
    return fmt::format("|{}", tags).find(fmt::format("|{}=", key)) != std::string::npos;
}

std::vector<std::int64_t> nodes_of(std::string_view way) {
    std::vector<std::int64_t> nodes;
    std::ranges::copy_if(way, std::back_inserter(nodes), is_letter);
    return nodes;
}

std::string with_default_tags(std::string_view way, std::string_view given) {
    std::string tags(given);
    if (!has_key(given, "highway") && !has_key(given, "route")) tags += "|highway=residential";
    if (way.find('>') != std::string_view::npos) tags += "|oneway=yes";
    if (!has_key(given, "name")) std::ranges::copy_if(way, std::back_inserter(tags += "|name="), is_letter);
    return tags;
}

}  // namespace

Sketch::Sketch(std::string_view picture, std::string_view ways, Coordinate origin)
    : picture_(picture), origin_(origin) {
    for (const char mark : picture) {
        if (is_letter(mark)) data_.nodes.push_back({mark, at(mark)});
    }
    std::ranges::sort(data_.nodes, {}, &OsmNode::id);
    if (!ways.empty()) this->ways(ways);
}

Sketch& Sketch::ways(std::string_view names, std::string_view tags) {
    for (const std::string_view name : split(names, ' ')) {
        auto way = std::ranges::find(data_.ways, nodes_of(name), &OsmWay::nodes);
        if (way == data_.ways.end())
            way = data_.ways.insert(way, {kFirstWayId + std::ssize(data_.ways), nodes_of(name)});
        way->tags = with_default_tags(name, tags);
    }
    return *this;
}

Sketch& Sketch::node(char letter, std::string_view tags) {
    const auto node = std::ranges::find(data_.nodes, letter, &OsmNode::id);
    if (node == data_.nodes.end()) throw std::invalid_argument(fmt::format("the picture has no node {}", letter));
    node->tags = tags;
    return *this;
}

Sketch& Sketch::restriction(std::string_view members, std::string_view tags) {
    OsmRelation relation{.id = kFirstRelationId + std::ssize(data_.relations), .tags = std::string(tags)};
    if (!has_key(tags, "type")) relation.tags += "|type=restriction";
    const std::vector<std::string_view> lists = split(members, ' ');
    std::size_t list = 0;
    for (const char* role : {"from", "via", "to"}) {
        for (const std::string_view name : split(lists.at(list++), ',')) {
            relation.members.push_back(name.size() == 1 ? OsmMember{"node", name.front(), role}
                                                        : OsmMember{"way", way_id(name), role});
        }
    }
    data_.relations.push_back(std::move(relation));
    return *this;
}

Coordinate Sketch::at(char mark) const {
    const std::size_t place = picture_.find(mark);
    if (place == std::string::npos) throw std::invalid_argument(fmt::format("the picture has no {}", mark));
    const std::string_view before(picture_.data(), place);
    const std::size_t column = place - (before.rfind('\n') + 1);
    const auto row = std::ranges::count(before, '\n');
    return moved(origin_, static_cast<double>(column) * kColumnMetres, static_cast<double>(-row) * kRowMetres);
}

std::vector<Coordinate> Sketch::points(std::string_view marks) const {
    std::vector<Coordinate> points(marks.size());
    std::ranges::transform(marks, points.begin(), [&](char mark) { return at(mark); });
    return points;
}

std::int64_t Sketch::way_id(std::string_view name) const {
    const auto way = std::ranges::find(data_.ways, nodes_of(name), &OsmWay::nodes);
    return way == data_.ways.end() ? kAbsentWayId : way->id;
}

Sketch map_p() {
    return Sketch(R"(
        a - b - c - d
            |   |
            e - f)",
                  "ab bc cd befc");
}

Sketch map_x() {
    return Sketch(R"(
        W                       N



                    n

                w - x - e

                    s



        S                       E)",
                  "nx ex sx wx nNe eEs sSw wWn");
}

}  // namespace osmroute::test
