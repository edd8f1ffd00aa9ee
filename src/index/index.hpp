#pragma once

#include <osmroute/search/detail/zeroed_array.hpp>

#include <array>
#include <atomic>
#include <cstdint>
#include <span>

#include "index/hierarchy.hpp"
#include "index/recipe.hpp"

/// The index is a customized contraction hierarchy in two parts. The vertices with large subtrees are *hubs*: each has
/// a label, an array by depth of its distances to its ancestors. The rest hang below them in *cells*, through which a
/// query climbs to the cell's *gates*, the hubs next to it.
namespace osmroute {

/// Both are in postorder. An `IndexedVertex` is a `LowId`, or a `HubId` plus the number of low vertices.
enum class LowId : std::uint32_t {};
enum class HubId : std::uint32_t {};
enum class IndexedVertex : std::uint32_t {};
enum class CellId : std::uint32_t {};

/// A place in a climb's scratch: first the cell's gates, then its vertices by depth.
using Slot = std::uint16_t;

/// Of a low arc. The planet has more than 32 bits of them, so each group of low vertices counts from a base.
using ArcNumber = std::uint64_t;
inline constexpr std::size_t kLowsPerBase = 1 << 16;

struct LowVertex {
    std::array<std::uint32_t, 2> first_arc;
    /// The parent of the last vertex in this one's run of ancestors, or the cell if that last one is its root.
    std::uint32_t above;
    Slot slot;
    /// How many of the next vertices are this one's ancestors.
    std::uint16_t run : 15;
    std::uint16_t run_ends_cell : 1;
};

/// Every low vertex has at least one on each side, so a climb can tell their tails by counting.
struct [[gnu::packed]] LowArc {
    Weight weight;
    Slot head : 15;
    Slot is_last_of_tail : 1;
};

struct Cell {
    LowId first_low;
    std::uint32_t first_gate;
    HubId parent;  // `kNo` for a whole island.
};

struct Hub {
    std::uint32_t first_block;  // Of its source side's label. That of the target side follows.
    Depth depth;
    std::uint16_t run;
    HubId above;  // As for a low vertex; `kNo` at a root.
    std::array<std::uint32_t, 2> first_arc;
};

/// Its weight is in its tail's label.
struct HubArc {
    HubId head;
    Length length;
    Duration duration;
    Recipe recipe;
};

/// Labels are padded to whole blocks with `kUnreachable`.
inline constexpr std::size_t kBlock = 16;

constexpr std::size_t blocks_for(std::size_t levels) { return (levels + kBlock - 1) / kBlock; }

/// The room that weights leave for the totals of seeds.
inline constexpr Weight kSeedRange = Weight{1} << 28;

struct IndexSummary {
    std::uint32_t depth_count;
    std::uint32_t smallest_hub_subtree;
};

/// A low arc's recipe in 16 bits: itself if it fits, else a place among the long recipes of its group of arcs.
inline constexpr std::uint16_t kLongRecipeFlag = 1 << 15;
inline constexpr std::size_t kArcsPerRecipeGroup = 4096;

namespace section {

inline constexpr Section<IndexSummary> kIndexSummary{"index_summary"};
inline constexpr Section<IndexedVertex> kIndexedVertices{"index_of_vertex"};
inline constexpr Section<VertexId> kIndexVertices{"index_vertices"};
inline constexpr Section<LowVertex> kLowVertices{"index_low_vertices"};
inline constexpr Section<std::array<ArcNumber, 2>> kLowArcBases{"index_low_arc_bases"};
inline constexpr Section<LowArc> kLowArcs{"index_low_arcs"};
inline constexpr Section<std::uint16_t> kLowRecipes{"index_low_recipes"};
inline constexpr Section<std::uint32_t> kFirstLongRecipe{"index_first_long_recipe"};
inline constexpr Section<Recipe> kLongRecipes{"index_long_recipes"};
inline constexpr Section<Split> kSplits{"index_splits"};
inline constexpr Section<Cell> kCells{"index_cells"};
inline constexpr Section<HubId> kGates{"index_gates"};
inline constexpr Section<Hub> kHubs{"index_hubs"};
inline constexpr Section<HubArc> kHubArcs{"index_hub_arcs"};
inline constexpr Section<Weight> kLabels{"index_labels"};
inline constexpr Section<std::uint8_t> kLabelArcs{"index_label_arcs"};

}  // namespace section

/// Tallies that queries have worked out, which cost memory only once they are used. Threads share them.
class RememberedTallies {
  public:
    explicit RememberedTallies(std::size_t count);

    /// Zero if it is not known.
    [[nodiscard]] Tally find(std::size_t number) const {
        return {std::atomic_ref(bits_[number]).load(std::memory_order_relaxed)};
    }
    void remember(std::size_t number, Tally tally) const {
        std::atomic_ref(bits_[number]).store(tally.bits, std::memory_order_relaxed);
    }
    [[nodiscard]] Tally find_or(std::size_t number, const auto& work_out) const {
        Tally tally = find(number);
        if (tally.bits == 0) [[unlikely]] {
            remember(number, tally = work_out());
        }
        return tally;
    }
    void prefetch(std::size_t number) const { osmroute::prefetch(bits_.data() + number); }

  private:
    mutable detail::ZeroedArray<std::uint64_t> bits_;
};

/// The sections of one index. Arrays of offsets end with one more element.
struct Index {
    /// The sections may be in another file than the graph's.
    Index(const MapFile& file, ProfileId owner, const TurnGraph& indexed, Metric weighed_by);

    [[nodiscard]] std::size_t low_count() const { return lows.size() - 1; }
    [[nodiscard]] std::size_t hub_count() const { return hubs.size() - 1; }
    [[nodiscard]] VertexId vertex_of(LowId low) const { return vertices[IndexedVertex{raw(low)}]; }
    [[nodiscard]] IndexedVertex number_of(HubId hub) const {
        return static_cast<IndexedVertex>(low_count() + raw(hub));
    }
    [[nodiscard]] VertexId vertex_of(HubId hub) const { return vertices[number_of(hub)]; }
    [[nodiscard]] CellId cell_of(LowId low) const;

    [[nodiscard]] std::span<const HubId> gates_of(CellId cell) const {
        return {gates.data() + cells[cell].first_gate, gates.data() + cells[next(cell)].first_gate};
    }

    /// Where a hub's label starts, in `labels` and in `label_arcs`.
    static std::size_t label_start(const Hub& hub, Side side) {
        return (hub.first_block + side * blocks_for(hub.depth + 1U)) * kBlock;
    }

    [[nodiscard]] ArcNumber first_arc(LowId low, Side side) const {
        return low_arc_bases[raw(low) / kLowsPerBase][side] + lows[low].first_arc[side];
    }

    [[nodiscard]] Recipe low_recipe(ArcNumber arc) const {
        const std::uint16_t code = low_recipes[arc];
        return (code & kLongRecipeFlag) == 0
                   ? Recipe{code}
                   : long_recipes[first_long_recipe[arc / kArcsPerRecipeGroup] + (code ^ kLongRecipeFlag)];
    }

    /// The first arc on the way from a hub to its ancestor at that depth, which must be reachable.
    [[nodiscard]] const HubArc& arc_toward(HubId from, Side side, Depth depth) const;

    /// The length and duration of that whole way.
    [[nodiscard]] Tally tally_toward(HubId from, Side side, Depth depth) const;

    /// How many ancestors the two share, themselves included.
    [[nodiscard]] std::size_t common_ancestors(HubId a, HubId b) const;

    const TurnGraph& graph;
    Metric metric;
    IndexSummary summary;
    IdSpan<VertexId, IndexedVertex> of_vertex;
    IdSpan<IndexedVertex, VertexId> vertices;
    IdSpan<LowId, LowVertex> lows;
    std::span<const std::array<ArcNumber, 2>> low_arc_bases;
    std::span<const LowArc> low_arcs;
    std::span<const std::uint16_t> low_recipes;
    std::span<const std::uint32_t> first_long_recipe;
    std::span<const Recipe> long_recipes;
    std::span<const Split> splits;
    IdSpan<CellId, Cell> cells;
    std::span<const HubId> gates;
    IdSpan<HubId, Hub> hubs;
    std::span<const HubArc> hub_arcs;
    std::span<const Weight> labels;
    std::span<const std::uint8_t> label_arcs;  // The number of each entry's first arc, modulo 256.
    /// By low arc, and by place in the labels. In the file they would be a third of the map.
    RememberedTallies arc_tallies;
    RememberedTallies label_tallies;
};

}  // namespace osmroute
