#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "geo/box_tree.hpp"
#include "graph/road_traits.hpp"
#include "store/map_writer.hpp"
#include "store/roads.hpp"

namespace osmroute {

/// The roads, with what follows from them for every profile alike: how they connect and where they are.
class Network : public Roads {
  public:
    /// Adds the network's sections to a map that has its facts.
    static void build(MapWriter& writer);

    explicit Network(const MapFile& file);

    /// Every edge at a junction, directed away from it.
    [[nodiscard]] std::span<const DirectedEdge> leaving(JunctionId junction) const {
        return {leaving_.data() + first_leaving_[junction], leaving_.data() + first_leaving_[next(junction)]};
    }

    /// In degrees, over the first metres of the edge. Nothing for an edge whose nodes are all in one place.
    [[nodiscard]] std::optional<double> start_bearing(DirectedEdge edge) const {
        return bearings_[edge] == kNoBearing ? std::nullopt : std::optional(bearings_[edge] / 100.0);
    }

    [[nodiscard]] std::optional<double> end_bearing(DirectedEdge edge) const {
        const std::optional<double> back = start_bearing(reversed(edge));
        return back ? std::optional(*back < 180 ? *back + 180 : *back - 180) : std::nullopt;
    }

    /// Positive to the right.
    [[nodiscard]] double turn_degrees(DirectedEdge from, DirectedEdge to) const {
        const std::optional<double> before = end_bearing(from);
        const std::optional<double> after = start_bearing(to);
        return before && after ? osmroute::turn_degrees(*before, *after) : 0;
    }

    [[nodiscard]] DrivingSide driving_side(EdgeId edge) const { return driving_sides_[edges[edge].way]; }

    [[nodiscard]] RoadTraits traits(EdgeId edge) const { return traits_[way(edge).tags]; }

    /// Its items are edges.
    [[nodiscard]] const BoxTree& tree() const { return tree_; }

  private:
    static constexpr std::uint16_t kNoBearing = 0xFFFF;

    static std::uint16_t find_bearing(std::span<const Point> line);

    IdSpan<JunctionId, std::uint32_t> first_leaving_;
    std::span<const DirectedEdge> leaving_;
    IdSpan<DirectedEdge, std::uint16_t> bearings_;  // In hundredths of a degree.
    IdSpan<WayId, DrivingSide> driving_sides_;
    IdSpan<TagSetId, RoadTraits> traits_;
    BoxTree tree_;
};

/// For messages: "Main Street (way 12)", or "way 12".
std::string way_label(const Network& network, EdgeId edge);

}  // namespace osmroute
