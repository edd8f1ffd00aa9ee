#include "index/inertial_flow.hpp"

#include <algorithm>
#include <limits>
#include <span>

#include "base/grouped.hpp"

namespace osmroute {
namespace {

/// The share of the nodes at each end that a cut must keep apart.
constexpr double kEndShare = 0.25;

struct HalfLink {
    std::uint32_t head;
    std::uint32_t id;  // Twice the link's number, plus one for the way back.
};

/// A maximum flow from one end of a region to the other. Depth-first searches that head for the far end find several
/// paths in one round, and on roads a few rounds are enough.
class Flow {
  public:
    explicit Flow(const Region& region)
        : region_(region),
          out_(group<HalfLink>(region.node_count(),
                               [&](const auto& add) {
                                   std::uint32_t id = 0;
                                   for (const RoadLink& link : region.links) {
                                       add(link.ends[0], {link.ends[1], id++});
                                       add(link.ends[1], {link.ends[0], id++});
                                   }
                               })),
          spare_(2 * region.links.size()),
          progress_(region.node_count()),
          unvisited_(region.node_count()),
          end_size_(std::max<std::uint32_t>(
              1, static_cast<std::uint32_t>(kEndShare * static_cast<double>(region.node_count())))) {}

    /// The value of the flow, or more than `limit` if it gave up there.
    std::size_t saturate(std::span<const std::uint32_t> sorted, std::size_t limit) {
        for (std::uint32_t i = 0; i < sorted.size(); ++i) progress_[sorted[i]] = i < end_size_ ? 0 : i;
        gates_.clear();
        for (std::uint32_t i = 0; i < region_.links.size(); ++i) {
            const RoadLink& link = region_.links[i];
            spare_[2 * i] = spare_[2 * i + 1] = link.capacity;
            const bool starts_inside = progress_[link.ends[0]] == 0;
            if (starts_inside != (progress_[link.ends[1]] == 0)) gates_.push_back(link.ends[starts_inside ? 0 : 1]);
        }
        std::size_t value = 0;
        while (value <= limit) {
            const std::size_t before = value;
            unvisited_ = progress_;
            for (const std::uint32_t gate : gates_) value += push_from(gate);
            if (value == before) break;
        }
        return value;
    }

    /// After a flow that did not give up: 1 for the nodes beyond the cut.
    [[nodiscard]] std::vector<std::uint8_t> sides() const {
        std::vector<std::uint8_t> sides(unvisited_.size());
        std::ranges::transform(unvisited_, sides.begin(), [](std::uint32_t progress) { return progress != 0; });
        return sides;
    }

  private:
    std::size_t push_from(std::uint32_t gate) {
        const std::size_t first_sink = progress_.size() - end_size_;
        trail_.assign(1, {gate, 0});
        while (!trail_.empty()) {
            HalfLink best{};
            std::uint32_t furthest = 0;
            for (const HalfLink& link : out_[trail_.back().head]) {
                const std::uint32_t progress = spare_[link.id] > 0 ? unvisited_[link.head] : 0;
                best = progress > furthest ? link : best;
                furthest = std::max(furthest, progress);
            }
            if (furthest == 0) {
                trail_.pop_back();
                continue;
            }
            trail_.push_back(best);
            if (furthest >= first_sink) return augment();
            unvisited_[best.head] = 0;
        }
        return 0;
    }

    std::size_t augment() {
        const auto path = std::span(trail_).subspan(1);
        std::uint16_t amount = std::numeric_limits<std::uint16_t>::max();
        for (const HalfLink& link : path) amount = std::min(amount, spare_[link.id]);
        for (const HalfLink& link : path) {
            spare_[link.id] -= amount;
            spare_[link.id ^ 1] += amount;
        }
        return amount;
    }

    const Region& region_;
    Grouped<HalfLink> out_;
    std::vector<std::uint16_t> spare_;
    std::vector<std::uint32_t> progress_;   // A node's place along the direction; 0 for all sources.
    std::vector<std::uint32_t> unvisited_;  // The same, and 0 once this round has been there.
    std::uint32_t end_size_;
    std::vector<std::uint32_t> gates_;  // The sources with a neighbour that is none.
    std::vector<HalfLink> trail_;
};

}  // namespace

std::vector<std::uint8_t> bisect(const Region& region) {
    Flow flow(region);
    std::vector<std::uint8_t> best;
    double best_score = std::numeric_limits<double>::infinity();
    const auto half = static_cast<double>(region.node_count()) / 2;
    for (const std::vector<std::uint32_t>& sorted : region.sorted_nodes) {
        const auto limit = static_cast<std::size_t>(std::min(best_score, 1e9));
        const std::size_t value = flow.saturate(sorted, limit);
        if (value > limit) continue;
        std::vector<std::uint8_t> sides = flow.sides();
        // An uneven cut leaves more to be cut later, so it counts as larger than it is.
        const double unevenness = (static_cast<double>(std::ranges::count(sides, 1)) - half) / half;
        const double score = static_cast<double>(value) / (1 - unevenness * unevenness);
        if (score >= best_score) continue;
        best_score = score;
        best = std::move(sides);
    }
    return best;
}

}  // namespace osmroute
