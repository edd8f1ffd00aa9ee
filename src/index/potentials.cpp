#include "index/potentials.hpp"

#include <algorithm>

namespace osmroute {

bool Potentials::aim_at(const Seeds& targets) {
    skipping_.reset();
    skipped_cells_.clear();
    return to_targets_.start(targets);
}

std::int64_t Potentials::skip_before(const Seeds& sources, std::span<const VertexId> closed, std::int64_t most_weight) {
    if (!from_sources_.start(sources)) return INT64_MIN;
    // A weight that was lowered to fit is not that of a path.
    std::int64_t open_weight = from_sources_.base() + kUnreachable - 1;
    for (const VertexId vertex : closed)
        open_weight = std::min(open_weight, weight_of(from_sources_, index_.of_vertex[vertex]));
    skipping_ = {open_weight, most_weight};
    return open_weight;
}

void Potentials::weights_from(std::vector<Reached>& vertices, std::vector<std::int64_t>& weights) {
    for (const Reached& at : vertices) to_targets_.prefetch_weight(index_.of_vertex[at.vertex]);
    weights.clear();
    while (weights.size() < vertices.size()) {
        const IndexedVertex vertex = index_.of_vertex[vertices[weights.size()].vertex];
        const bool is_skipped = !to_targets_.knows(vertex) && skipping_ && raw(vertex) < index_.low_count() &&
                                skips(index_.cell_of(LowId{raw(vertex)}), *skipping_, vertices);
        weights.push_back(is_skipped ? kNoPath : weight_of(to_targets_, vertex));
    }
}

bool Potentials::skips(CellId cell, const Skipping& skipping, std::vector<Reached>& vertices) {
    const auto place = std::ranges::lower_bound(skipped_cells_, cell);
    if (place != skipped_cells_.end() && *place == cell) return true;
    from_sources_.work_out_gates(cell);
    to_targets_.work_out_gates(cell);
    const std::size_t before = vertices.size();
    for (const HubId gate : index_.gates_of(cell)) {
        const std::int64_t weight = weight_of(from_sources_, index_.number_of(gate));
        if (weight + weight_of(to_targets_, index_.number_of(gate)) > skipping.most_weight) continue;
        if (weight >= skipping.open_weight) {
            vertices.resize(before);
            return false;
        }
        vertices.push_back({index_.vertex_of(gate), weight});
    }
    skipped_cells_.insert(place, cell);
    return true;
}

}  // namespace osmroute
