#include "index/index.hpp"

#include <sys/mman.h>

#include <algorithm>

namespace osmroute {

RememberedTallies::RememberedTallies(std::size_t count) : bits_(count) {
    // One table touches thousands of places, and on a large map each would take a huge page of its own.
    constexpr std::size_t kMostInHugePages = std::size_t{64} << 20;
    const std::size_t bytes = count * sizeof(std::uint64_t);
    if (bytes > kMostInHugePages) ::madvise(bits_.data(), bytes, MADV_NOHUGEPAGE);
}

Index::Index(const MapFile& file, ProfileId owner, const TurnGraph& indexed, Metric weighed_by)
    : graph(indexed),
      metric(weighed_by),
      summary(file.value(section::kIndexSummary.of(owner))),
      of_vertex(file.array(section::kIndexedVertices.of(owner))),
      vertices(file.array(section::kIndexVertices.of(owner))),
      lows(file.array(section::kLowVertices.of(owner))),
      low_arc_bases(file.array(section::kLowArcBases.of(owner))),
      low_arcs(file.array(section::kLowArcs.of(owner))),
      low_recipes(file.array(section::kLowRecipes.of(owner))),
      first_long_recipe(file.array(section::kFirstLongRecipe.of(owner))),
      long_recipes(file.array(section::kLongRecipes.of(owner))),
      splits(file.array(section::kSplits.of(owner))),
      cells(file.array(section::kCells.of(owner))),
      gates(file.array(section::kGates.of(owner))),
      hubs(file.array(section::kHubs.of(owner))),
      hub_arcs(file.array(section::kHubArcs.of(owner))),
      labels(file.array(section::kLabels.of(owner))),
      label_arcs(file.array(section::kLabelArcs.of(owner))),
      arc_tallies(low_arcs.size()),
      label_tallies(labels.size()) {}

CellId Index::cell_of(LowId low) const {
    return static_cast<CellId>(std::ranges::upper_bound(cells, low, {}, &Cell::first_low) - cells.begin() - 1);
}

const HubArc& Index::arc_toward(HubId from, Side side, Depth depth) const {
    constexpr std::uint32_t kModulus = 256;
    const std::size_t start = label_start(hubs[from], side);
    std::uint32_t arc = hubs[from].first_arc[side] + label_arcs[start + depth];
    for (; arc + kModulus < hubs[next(from)].first_arc[side]; arc += kModulus) {
        const Hub& head = hubs[hub_arcs[arc].head];
        if (head.depth >= depth &&
            labels[start + head.depth] + labels[label_start(head, side) + depth] == labels[start + depth])
            break;
    }
    return hub_arcs[arc];
}

Tally Index::tally_toward(HubId from, Side side, Depth depth) const {
    if (hubs[from].depth == depth) return {};
    return label_tallies.find_or(label_start(hubs[from], side) + depth, [&] {
        const HubArc& arc = arc_toward(from, side, depth);
        return Tally::of({0, arc.length, arc.duration}) + tally_toward(arc.head, side, depth);
    });
}

std::size_t Index::common_ancestors(HubId a, HubId b) const {
    while (a != kNo<HubId> && b != kNo<HubId>) {
        const std::uint32_t a_end = raw(a) + hubs[a].run;
        const std::uint32_t b_end = raw(b) + hubs[b].run;
        if (a_end == b_end) return std::min(hubs[a].depth, hubs[b].depth) + 1U;
        // In postorder, the run that ends first cannot hold an ancestor of the other.
        const HubId above = hubs[a_end < b_end ? a : b].above;
        b = a_end < b_end ? b : a;
        a = above;
    }
    return 0;
}

}  // namespace osmroute
