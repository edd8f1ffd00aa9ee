#include "services/export_dimacs.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>

#include "base/atomic_file.hpp"

namespace osmroute {
namespace {

/// Calls `write_vertex(vertex, number, out)` for each vertex. DIMACS counts from 1.
void write_file(AtomicFile& file, const std::string& header, const TurnGraph& graph, const auto& write_vertex) {
    constexpr std::size_t kBlock = 1 << 20;
    file.append("c Derived from OpenStreetMap, (c) OpenStreetMap contributors, ODbL 1.0\n" + header);
    fmt::memory_buffer text;
    for (const VertexId vertex : graph.edges.ids()) {
        write_vertex(vertex, raw(vertex) + 1, fmt::appender(text));
        if (text.size() < kBlock && raw(vertex) + 1 < graph.vertex_count()) continue;
        file.append(std::string_view(text.data(), text.size()));
        text.clear();
    }
}

}  // namespace

void write_dimacs(const TurnGraph& graph, const std::filesystem::path& prefix) {
    AtomicFile arcs(prefix.string() + ".gr");
    AtomicFile points(prefix.string() + ".co");
    write_file(arcs,
               fmt::format("p sp {} {}\n", graph.vertex_count(),
                           std::ranges::count_if(graph.arcs_out.first(graph.arc_count()),
                                                 [](const Arc& arc) { return arc.is_closed == 0; })),
               graph, [&](VertexId tail, std::uint32_t number, fmt::appender out) {
                   for (const Arc& arc : graph.out(tail)) {
                       if (arc.is_closed != 0) continue;
                       fmt::format_to(out, FMT_COMPILE("a {} {} {}\n"), number, raw(arc.other_end) + 1, arc.weight);
                   }
               });
    write_file(points, fmt::format("p aux sp co {}\n", graph.vertex_count()), graph,
               [&](VertexId vertex, std::uint32_t number, fmt::appender out) {
                   const Point at = graph.network.junctions[graph.network.tail(graph.edges[vertex])].at;
                   // The format has millionths of a degree, longitude first.
                   fmt::format_to(out, FMT_COMPILE("v {} {} {}\n"), number, std::lrint(at.lon / 10.0),
                                  std::lrint(at.lat / 10.0));
               });
    arcs.commit();
    points.commit();
}

}  // namespace osmroute
