#pragma once

#include <osmroute/route.hpp>

#include <string>
#include <string_view>

#include "graph/network.hpp"

/// What is written on a road and over it.
namespace osmroute {

/// What a road is called.
struct RoadName {
    RoadName(const Network& network, NameSetId names);

    [[nodiscard]] bool empty() const { return name.empty() && ref.empty(); }

    /// Whether the two have their name or one of their refs in common.
    [[nodiscard]] bool is_same_road(const RoadName& other) const;

    [[nodiscard]] bool shares_ref(const RoadName& other) const;

    /// Whether one who was told of `before` needs to be told of this.
    [[nodiscard]] bool is_news_after(const RoadName& before) const;

    std::string_view name;
    std::string_view ref;
};

inline RoadName name_of(const Network& network, DirectedEdge edge) {
    return {network, network.way(edge_of(edge)).names};
}

/// The value of `key:forward` or `key:backward`, else that of `key` where it speaks of this direction.
std::string_view directed_value(Tags tags, std::string_view key, Direction direction);

/// Sets the step's name, ref, pronunciation and kind of road.
void name_step(const Network& network, DirectedEdge edge, Step& step);

/// As "A 5, A 6: Basel, Mannheim".
std::string destinations_of(const Network& network, DirectedEdge edge);

/// The number of the exit that a ramp is, from its own tags or those of the junction where it starts.
std::string exits_of(const Network& network, DirectedEdge ramp);

}  // namespace osmroute
