#pragma once

#include <osmroute/error.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

namespace osmroute {

/// Arcs, as tail and head, and the vertices where paths over them may start and end. Anything may be listed twice.
template <class Vertex>
struct PathArcs {
    std::vector<Vertex> sources{};
    std::vector<std::pair<Vertex, Vertex>> arcs{};
    std::vector<Vertex> targets{};
};

/// All the paths from a source to a target of an acyclic graph. Memory follows the arcs, however many the paths are.
template <class Vertex>
class TiedPaths {
  public:
    /// Lists paths one at a time, always in the same order. It must not outlive its `TiedPaths`.
    class Cursor {
      public:
        explicit Cursor(const TiedPaths& paths) : paths_(&paths), trail_{{kStart, 0}} {}

        /// The next path, source first, or nothing after the last.
        std::optional<std::vector<Vertex>> next() {
            while (!trail_.empty()) {
                const auto& heads = paths_->nodes_[trail_.back().node].heads;
                if (trail_.back().taken == heads.size()) {
                    trail_.pop_back();
                    continue;
                }
                const std::size_t head = heads[trail_.back().taken++];
                if (head != kEnd) {
                    trail_.push_back({head, 0});
                    continue;
                }
                std::vector<Vertex> path;
                for (std::size_t i = 1; i < trail_.size(); ++i) path.push_back(paths_->nodes_[trail_[i].node].vertex);
                return path;
            }
            return std::nullopt;
        }

      private:
        struct Fork {
            std::size_t node;
            std::size_t taken;
        };

        const TiedPaths* paths_;
        std::vector<Fork> trail_;
    };

    /// Throws if the arcs form a cycle, as tied arcs do only where a cycle costs nothing.
    explicit TiedPaths(const PathArcs<Vertex>& given) : nodes_(2) {
        std::unordered_map<Vertex, std::size_t> numbers;
        const auto number = [&](const Vertex& vertex) {
            const auto found = numbers.try_emplace(vertex, nodes_.size());
            if (found.second) nodes_.push_back({vertex, {}});
            return found.first->second;
        };
        const auto link = [&](std::size_t tail, std::size_t head) { nodes_[tail].heads.push_back(head); };
        for (const Vertex& source : given.sources) link(kStart, number(source));
        for (const auto& arc : given.arcs) {
            const std::size_t tail = number(arc.first);
            link(tail, number(arc.second));
        }
        for (const Vertex& target : given.targets) link(number(target), kEnd);
        for (Node& node : nodes_) {
            std::sort(node.heads.begin(), node.heads.end());
            node.heads.erase(std::unique(node.heads.begin(), node.heads.end()), node.heads.end());
        }
        sort_heads_first();
        drop_dead_ends();
    }

    /// How many paths there are, or nothing if that is too many for 64 bits.
    [[nodiscard]] std::optional<std::uint64_t> count() const {
        std::vector<std::uint64_t> onward(nodes_.size());
        onward[kEnd] = 1;
        for (const std::size_t node : heads_first_) {
            for (const std::size_t head : nodes_[node].heads) {
                if (onward[head] > std::numeric_limits<std::uint64_t>::max() - onward[node]) return std::nullopt;
                onward[node] += onward[head];
            }
        }
        return onward[kStart];
    }

    [[nodiscard]] Cursor list() const& { return Cursor(*this); }
    [[nodiscard]] Cursor list() const&& = delete;

    /// The arcs that lie on the paths.
    [[nodiscard]] PathArcs<Vertex> arcs() const {
        PathArcs<Vertex> result;
        for (const std::size_t node : heads_first_) {
            for (const std::size_t head : nodes_[node].heads) {
                if (node == kStart) {
                    result.sources.push_back(nodes_[head].vertex);
                } else if (head == kEnd) {
                    result.targets.push_back(nodes_[node].vertex);
                } else {
                    result.arcs.emplace_back(nodes_[node].vertex, nodes_[head].vertex);
                }
            }
        }
        return result;
    }

    /// Breaks the tie by a second measure: the path with the least sum of `measure(tail, head)`, or none if there
    /// are no paths. The two are pointers; `tail` is null before a source and `head` is null after a target.
    template <class Measure>
    [[nodiscard]] std::vector<Vertex> least_by(Measure measure) const {
        const auto vertex_at = [&](std::size_t node) { return node > kEnd ? &nodes_[node].vertex : nullptr; };
        std::vector<decltype(measure(vertex_at(0), vertex_at(0)))> onward(nodes_.size());
        std::vector<std::size_t> best_head(nodes_.size(), kEnd);
        for (const std::size_t node : heads_first_) {
            for (const std::size_t head : nodes_[node].heads) {
                const auto sum = measure(vertex_at(node), vertex_at(head)) + onward[head];
                if (head != nodes_[node].heads.front() && !(sum < onward[node])) continue;
                onward[node] = sum;
                best_head[node] = head;
            }
        }
        std::vector<Vertex> path;
        for (std::size_t node = best_head[kStart]; node != kEnd; node = best_head[node]) {
            path.push_back(nodes_[node].vertex);
        }
        return path;
    }

  private:
    // Two extra nodes stand before every source and after every target.
    static constexpr std::size_t kStart = 0;
    static constexpr std::size_t kEnd = 1;

    struct Node {
        Vertex vertex{};
        std::vector<std::size_t> heads;
    };

    void sort_heads_first() {
        enum class Mark : std::uint8_t { unseen, on_trail, done };
        std::vector<Mark> marks(nodes_.size());
        std::vector<std::pair<std::size_t, std::size_t>> trail{{kStart, 0}};
        while (!trail.empty()) {
            const std::size_t node = trail.back().first;
            if (trail.back().second == nodes_[node].heads.size()) {
                marks[node] = Mark::done;
                heads_first_.push_back(node);
                trail.pop_back();
                continue;
            }
            const std::size_t head = nodes_[node].heads[trail.back().second++];
            if (marks[head] == Mark::on_trail) {
                throw Error(ErrorCode::bad_request,
                            "the tied paths are endless, as a cycle on them costs nothing; give its arcs a cost");
            }
            if (marks[head] == Mark::unseen) {
                marks[head] = Mark::on_trail;
                trail.emplace_back(head, 0);
            }
        }
    }

    void drop_dead_ends() {
        for (const std::size_t node : heads_first_) {
            std::erase_if(nodes_[node].heads,
                          [&](std::size_t head) { return head != kEnd && nodes_[head].heads.empty(); });
        }
    }

    std::vector<Node> nodes_;
    std::vector<std::size_t> heads_first_;  // The nodes that kStart reaches, each after all of its heads.
};

}  // namespace osmroute
