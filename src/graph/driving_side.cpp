#include "graph/driving_side.hpp"

#include <cstdlib>
#include <optional>
#include <unordered_map>
#include <utility>

namespace osmroute {
namespace {

/// Roundabouts vote in the square around them at each of several scales, from about 10 km to the whole globe.
class Votes {
  public:
    void add(Point at, DrivingSide side) {
        for (int shift = kFinest; shift <= kWholeGlobe; shift += 2) {
            lead_of_left_[square(at, shift)] += side == DrivingSide::left ? 1 : -1;
        }
    }

    DrivingSide side_at(Point at) {
        if (std::exchange(last_square_, square(at, kFinest)) == square(at, kFinest)) return last_side_;
        int lead = 0;
        // One roundabout drawn the wrong way must not decide for a whole town.
        for (int shift = kFinest; shift <= kWholeGlobe && std::abs(lead) < kClearLead; shift += 2) {
            const auto found = lead_of_left_.find(square(at, shift));
            lead = found == lead_of_left_.end() ? 0 : found->second;
        }
        return last_side_ = lead > 0 ? DrivingSide::left : DrivingSide::right;
    }

  private:
    static constexpr int kFinest = 20;
    static constexpr int kWholeGlobe = 32;
    static constexpr int kClearLead = 12;

    static std::uint64_t square(Point at, int shift) {
        const auto cell = [&](std::int32_t units) {
            return static_cast<std::uint64_t>(units + Point::kHalfCircle) >> shift;
        };
        return static_cast<std::uint64_t>(shift) << 32 | cell(at.lat) << 16 | cell(at.lon);
    }

    std::unordered_map<std::uint64_t, int> lead_of_left_;
    std::uint64_t last_square_ = 0;
    DrivingSide last_side_ = DrivingSide::right;
};

struct SideTags {
    bool is_roundabout = false;
    std::optional<DrivingSide> tagged;
};

IdVector<TagSetId, SideTags> read_side_tags(const Roads& roads) {
    IdVector<TagSetId, SideTags> sets(roads.tag_sets.size());
    for (const TagSetId id : sets.ids()) {
        const Tags tags = roads.tag_sets[id];
        sets[id].is_roundabout = tags["junction"] == "roundabout" && tags["oneway"] != "-1";
        if (tags["driving_side"] == "left") sets[id].tagged = DrivingSide::left;
        if (tags["driving_side"] == "right") sets[id].tagged = DrivingSide::right;
    }
    return sets;
}

}  // namespace

IdVector<WayId, DrivingSide> find_driving_sides(const Roads& roads) {
    const IdVector<TagSetId, SideTags> sets = read_side_tags(roads);
    Votes votes;
    ShapeBuffer<Point> buffer;
    for (const EdgeId edge : roads.edges.ids()) {
        if (!sets[roads.way(edge).tags].is_roundabout) continue;
        const std::span<const Point> line = roads.points(edge, buffer);
        double turned = 0;
        for (std::size_t i = 2; i < line.size(); ++i) {
            turned += turn_degrees(bearing_degrees(line[i - 2], line[i - 1]), bearing_degrees(line[i - 1], line[i]));
        }
        if (std::abs(turned) > 10) votes.add(line.front(), turned > 0 ? DrivingSide::left : DrivingSide::right);
    }
    IdVector<WayId, DrivingSide> sides(roads.ways.size());
    for (const Edge& edge : roads.edges) {
        sides[edge.way] = sets[roads.ways[edge.way].tags].tagged.value_or(votes.side_at(roads.junctions[edge.from].at));
    }
    return sides;
}

}  // namespace osmroute
