#pragma once

#include <cstdint>
#include <span>

#include "graph/turn_graph.hpp"

namespace osmroute {

enum class ComponentId : std::uint32_t {};

/// The strongly connected components of a graph. An arc never leads to a component with a higher number.
struct Components {
    IdVector<VertexId, ComponentId> of;
    /// The vertices, sorted by component.
    std::vector<VertexId> members;
    std::size_t count = 0;
};

Components find_components(IdSpan<VertexId, SearchVertex> vertices, std::span<const Arc> arcs_out);

}  // namespace osmroute
