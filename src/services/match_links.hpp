#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "services/engine.hpp"

namespace osmroute {

/// Minus the logarithm of a likelihood.
using Surprise = double;

inline constexpr Surprise kImpossible = std::numeric_limits<Surprise>::infinity();

/// How one place was reached from another.
struct Link {
    enum class Kind : std::uint8_t { same_edge, listed, by_index };

    Kind kind = Kind::same_edge;
    /// Where the vertices of a listed link are kept.
    std::uint32_t first = 0;
    std::uint32_t end = 0;
};

/// Finds the most likely way from any place at one fix to each place at the next. A way's surprise is in proportion
/// to its weight, so one search from all of them together does for every pair.
class Linker {
  public:
    /// What is this much more surprising than the best is given up.
    static constexpr Surprise kBeam = 9;

    struct Start {
        Place place;
        Surprise surprise;
    };

    struct End {
        Place place;
        Surprise misfit;                  // Of the fix, if this is where it was.
        Surprise surprise = kImpossible;  // With the misfit.
        std::uint32_t start = 0;
        Link link{};
    };

    /// A detour that takes `seconds_per_surprise`, or for the shortest metric is `metres_per_surprise` long, is e times
    /// less likely.
    Linker(const Engine& engine, double metres_per_surprise, double seconds_per_surprise);

    /// Lowers the surprise of each end that a start reaches by leaving its edge, within `limit` in all.
    void link(std::span<const Start> starts, std::span<End> ends, double straight_metres, Surprise limit);

    /// The vertices after that of `from`, up to that of `to`.
    [[nodiscard]] std::vector<VertexId> vertices_of(const Link& link, const Place& from, const Place& to) const;

    /// Of travel from the start of the place's edge.
    [[nodiscard]] Surprise surprise_along(const Place& place) const {
        return static_cast<double>(weight_along(place)) / weight_per_surprise_;
    }

  private:
    struct Settled {
        VertexId vertex;
        VertexId parent;  // Itself, if it was a seed.
    };

    [[nodiscard]] std::int64_t weight_along(const Place& place) const {
        return graph_.totals_along(place.vertex, place.along, metric_).weight;
    }

    void link_by_index(std::span<const Start> starts, std::span<End> ends, double straight_metres, Surprise limit);
    void link_by_search(std::span<const Start> starts, std::span<End> ends, Surprise limit);
    void list_way_to_last_settled(End& end);

    const TurnGraph& graph_;
    Metric metric_;
    double weight_per_surprise_;
    std::int64_t access_penalty_;
    /// The trace shows where the traveller went, so entering a restricted road is unlikely but no last resort.
    std::int64_t forgiven_;
    std::optional<Finder> index_;
    Pool<Frontier>::Lease frontier_;
    std::vector<Terminal<VertexId, std::int64_t>> seeds_;
    std::vector<std::uint32_t> seed_starts_;
    std::vector<Settled> settled_;
    std::vector<Surprise> to_come_;  // For each end, from the start of its edge.
    std::vector<VertexId> listed_;   // Each link's, last first.
};

}  // namespace osmroute
