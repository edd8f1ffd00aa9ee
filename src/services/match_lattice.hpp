#pragma once

#include <span>
#include <vector>

#include "services/match_fixes.hpp"
#include "services/match_links.hpp"

namespace osmroute {

/// The most likely way through some fixes in a row.
struct Drive {
    /// The travelled part of one edge.
    struct Run {
        VertexId vertex;
        Length from;
        Length to;
        bool follows_u_turn = false;
    };

    /// Where a fix was. An outlier has none.
    struct Visit {
        const Fix* fix;
        std::size_t run;
        Length along;
        std::size_t alternatives;
    };

    std::vector<Run> runs;
    std::vector<Visit> visits;
};

/// Viterbi's algorithm over a hidden Markov model whose states are places on the turn graph.
class Lattice {
  public:
    Lattice(const Engine& engine, const MatchRequest& request, const TraceQuality& quality);

    /// More than one where no likely way joins two fixes. Each has at least two visits.
    std::vector<Drive> drives_through(std::span<const Fix> fixes);

  private:
    static constexpr std::uint32_t kFirst = UINT32_MAX;

    struct State {
        Place place;
        /// How far along this edge the traveller has been. Noise can put a later fix behind it.
        Length furthest;
        Surprise surprise;
        std::uint32_t fix;
        std::uint32_t previous;
        Link link;
        bool turned_back;  // Before the link.
    };

    /// The states of one fix, best first.
    struct Layer {
        std::uint32_t first = 0;
        std::uint32_t end = 0;
    };

    struct Origin {
        std::uint32_t state;
        Length furthest;
        bool turned_back;
    };

    void find_ends(const Fix& fix);
    void link_from_earlier(std::size_t fix, std::size_t first_fix);
    void link_from(std::size_t earlier, std::size_t fix, Surprise extra);
    void add_starts(const Layer& layer, Surprise extra);
    void link_on_same_edge(double variance, Surprise limit);
    Layer keep_likely_ends(std::size_t fix);
    [[nodiscard]] std::optional<Place> turned_back(const State& state) const;
    [[nodiscard]] std::size_t count_alternatives(const State& state) const;
    [[nodiscard]] Drive trace_back(std::uint32_t last_state) const;

    const Engine& engine_;
    const TurnGraph& graph_;
    const MatchRequest& request_;
    Pace pace_;
    double metres_per_surprise_;
    Linker linker_;
    std::span<const Fix> fixes_;
    std::vector<State> states_;
    std::vector<Layer> layers_;  // For each fix.
    // For the fix in hand.
    std::vector<Linker::End> ends_;
    std::vector<Linker::Start> starts_;
    std::vector<Origin> origins_;  // For each start.
};

}  // namespace osmroute
