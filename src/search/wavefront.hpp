#pragma once

#include <osmroute/search/detail/queue.hpp>
#include <osmroute/search/detail/zeroed_array.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "base/uninitialized.hpp"
#include "search/search_graph.hpp"

namespace osmroute {

/// Finds the least weight to every vertex in reach, with a value carried beside it (delta-stepping).
///
/// It takes the vertices a band of weights at a time, in any order, and visits one again if it improves. That ends
/// with Dijkstra's weights in half the time, as no visit waits for the one before and few branches depend on the data.
class Wavefront {
  public:
    static constexpr std::uint32_t kNoValue = ~std::uint32_t{0};

    explicit Wavefront(std::size_t vertex_count)
        : labels_(vertex_count + kBlockSize), is_touched_(vertex_count / kBlockSize + 1) {
        touched_blocks_.reserve(vertex_count / kBlockSize + 1);
    }

    /// A band is `1 << width_bits` wide. With 0, each vertex is visited only at its final weight.
    void reset(int width_bits);

    /// Of two offers with one weight, the lesser value wins.
    [[nodiscard]] bool would_improve(VertexId vertex, std::int64_t weight, std::uint32_t value) const {
        return label_of(weight, value) > labels_[raw(vertex)];
    }

    void offer(VertexId vertex, std::int64_t weight, std::uint32_t value) {
        const std::uint64_t band = static_cast<std::uint64_t>(weight) >> width_bits_;
        if (band - current_ >= kBands || weight > kNoValue) [[unlikely]] {
            return offer_later(vertex, weight, value);
        }
        const std::uint64_t offered = label_of(weight, value);
        const std::uint64_t known = labels_[raw(vertex)];
        bands_[band % kBands].add_if(offered > known, {vertex, static_cast<Weight>(weight)});
        labels_[raw(vertex)] = std::max(known, offered);
        last_ = std::max(last_, band);
    }

    /// Calls `visit(vertex, weight, value)`, which makes the offers to its neighbours in that direction. It may leave
    /// them to `after_visits()`, which is called before any more are taken.
    void run(const TurnGraph& graph, SearchDirection direction, const auto& visit, const auto& after_visits) {
        const GraphForSearch ahead{graph};
        while (take_next()) {
            for (const Entry entry : taken_.entries()) {
                ahead.prefetch_arcs(entry.vertex, direction);
                prefetch(&graph.traverses[entry.vertex]);
            }
            for (const Entry entry : taken_.entries())
                ahead.prefetch_neighbours(entry.vertex, direction,
                                          [&](VertexId near) { prefetch(&labels_[raw(near)]); });
            for (const Entry entry : taken_.entries()) {
                // A visit before this one may have improved it.
                if (weight_at(entry.vertex) == entry.weight) visit(entry.vertex, entry.weight, value_at(entry.vertex));
            }
            after_visits();
        }
    }

    [[nodiscard]] Weight weight_at(VertexId vertex) const { return static_cast<Weight>(~labels_[raw(vertex)] >> 32); }
    [[nodiscard]] std::uint32_t value_at(VertexId vertex) const {
        return ~static_cast<std::uint32_t>(labels_[raw(vertex)]);
    }

    /// It keeps its weight, so that no heavier offer takes its place.
    void drop_value(VertexId vertex) { labels_[raw(vertex)] &= ~std::uint64_t{kNoValue}; }

  private:
    static constexpr std::size_t kBands = 256;
    static constexpr std::size_t kBlockSize = 512;

    struct Entry {
        VertexId vertex;
        Weight weight;
    };

    struct Band {
        [[nodiscard]] std::span<Entry> entries() { return {room.data(), size}; }

        void add_if(bool is_wanted, Entry entry) {
            make_room();
            room[size] = entry;
            size += static_cast<std::size_t>(is_wanted);
        }
        void make_room() {
            if (size == room.size()) [[unlikely]] {
                grow();
            }
        }
        void grow();

        UninitializedVector<Entry> room;
        std::size_t size = 0;
    };

    /// Inverted, so that zero stands for not reached.
    static std::uint64_t label_of(std::int64_t weight, std::uint32_t value) {
        return ~(static_cast<std::uint64_t>(weight) << 32 | value);
    }

    void offer_later(VertexId vertex, std::int64_t weight, std::uint32_t value);
    /// Moves what is still of use in the lightest band to `taken_`. False if nothing is left.
    bool take_next();

    detail::ZeroedArray<std::uint64_t> labels_;
    detail::ZeroedArray<bool> is_touched_;  // For each block of labels.
    std::vector<std::size_t> touched_blocks_;
    std::array<Band, kBands> bands_;  // A ring, from the current band on.
    detail::HeapQueue<Weight, VertexId> later_;
    Band taken_;
    std::uint64_t current_ = 0;
    std::uint64_t last_ = 0;  // No band of the ring after this one has entries.
    int width_bits_ = 0;
};

}  // namespace osmroute
