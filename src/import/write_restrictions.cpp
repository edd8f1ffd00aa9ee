#include "import/write_restrictions.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <vector>

#include "base/sorted.hpp"

namespace osmroute {
namespace {

/// A way walked from one of its ends to the other.
struct Traversal {
    NodeRank start;
    NodeRank end;
    std::vector<DirectedEdge> edges;
    bool has_start;  // False where the extract lacks the nodes at that end.
    bool has_end;
    bool is_whole;
};

using Traversals = std::array<Traversal, 2>;

struct Chain {
    NodeRank start;
    NodeRank end;
    std::vector<DirectedEdge> edges;
};

enum class Outcome { kept, absent_member, malformed };

/// In the order of first mention, which decides between via ways that could each come next.
template <class Id>
std::vector<Id> distinct(std::vector<Id> ids) {
    std::set<Id> seen;
    std::erase_if(ids, [&](Id id) { return !seen.insert(id).second; });
    return ids;
}

bool says(Tags tags, std::string_view value) {
    for (const Tag& tag : tags) {
        if (tag.key.starts_with("restriction") && tag.value.starts_with(value)) return true;
    }
    return false;
}

class Resolver {
  public:
    Resolver(const RawRoads& roads, std::span<const Stretch> stretches, std::span<const EdgeId> edge_ids)
        : roads_(roads), stretches_(stretches), edge_ids_(edge_ids) {}

    Outcome add(const RawRestriction& relation, Tags tags) {
        // The work grows with the square of the members. Real restrictions have a few dozen at most.
        constexpr std::size_t kMostWays = 250;
        if (relation.from.size() + relation.via_ways.size() + relation.to.size() > kMostWays) return Outcome::malformed;
        const auto from = find_all(relation.from);
        const auto via = find_all(relation.via_ways);
        const auto to = find_all(relation.to);
        const std::vector<OsmNodeId> via_nodes = distinct(relation.via_nodes);
        if (!from || !via || !to) return Outcome::absent_member;
        if (from->empty() || to->empty() || (via->empty() && via_nodes.empty())) return Outcome::absent_member;
        if (relation.has_member_of_wrong_kind || via_nodes.size() > (via->empty() ? 1 : 0) ||
            ((from->size() > 1 || to->size() > 1) && !says(tags, "no_entry") && !says(tags, "no_exit"))) {
            return Outcome::malformed;
        }
        std::vector<Chain> chains = chains_through(*via, from->front());
        if (via->empty()) {
            const auto id = std::ranges::lower_bound(roads_.node_ids, via_nodes.front());
            const auto node = static_cast<NodeRank>(id - roads_.node_ids.begin());
            if (id == roads_.node_ids.end() || *id != via_nodes.front() || roads_.points[node] == RawRoads::kMissing) {
                return Outcome::absent_member;
            }
            chains.push_back({node, node, {}});
        }
        const std::size_t before = restrictions.size();
        for (const Chain& chain : chains) add_manoeuvre(relation, *from, chain, *to);
        return restrictions.size() > before ? Outcome::kept : Outcome::malformed;
    }

    std::vector<Restriction> restrictions;
    std::vector<DirectedEdge> members;

  private:
    [[nodiscard]] std::optional<Traversals> find(OsmWayId osm_id) const {
        const auto way =
            std::ranges::lower_bound(roads_.ways, osm_id, {}, [](const RawWay& raw) { return raw.way.osm_id; });
        if (way == roads_.ways.end() || way->way.osm_id != osm_id) return std::nullopt;
        const auto id = static_cast<WayId>(way - roads_.ways.begin());
        const auto own = items_with(stretches_, id, &Stretch::way);
        if (own.empty()) return std::nullopt;

        Traversal along{roads_.nodes_of(id).front(), roads_.nodes_of(id).back(), {}, false, false, false};
        std::size_t segments = 0;
        for (const Stretch& stretch : own) {
            along.edges.push_back(
                directed(edge_ids_[static_cast<std::size_t>(&stretch - stretches_.data())], Direction::forward));
            segments += stretch.node_count - 1;
        }
        along.has_start = own.front().first_node == way->first_node;
        along.has_end = own.back().first_node + own.back().node_count == way->first_node + way->node_count;
        along.is_whole = segments + 1 == way->node_count;
        Traversal against{along.end, along.start, along.edges, along.has_end, along.has_start, along.is_whole};
        std::ranges::reverse(against.edges);
        for (DirectedEdge& edge : against.edges) edge = reversed(edge);
        return Traversals{along, against};
    }

    [[nodiscard]] std::optional<std::vector<Traversals>> find_all(const std::vector<OsmWayId>& ids) const {
        std::vector<Traversals> ways;
        for (const OsmWayId id : distinct(ids)) {
            std::optional<Traversals> way = find(id);
            if (!way) return std::nullopt;
            ways.push_back(std::move(*way));
        }
        return ways;
    }

    /// The ways to walk all of `via`, in whatever order they are listed, from an end of the way `from`.
    static std::vector<Chain> chains_through(const std::vector<Traversals>& via, const Traversals& from) {
        std::vector<Chain> chains;
        for (const NodeRank start : distinct(std::vector{from[0].start, from[0].end})) {
            Chain chain{start, start, {}};
            std::vector<bool> used(via.size());
            const auto extend = [&] {
                for (std::size_t i = 0; i < via.size(); ++i) {
                    for (const Traversal& way : via[i]) {
                        if (used[i] || way.start != chain.end || !way.is_whole) continue;
                        used[i] = true;
                        chain.end = way.end;
                        chain.edges.insert(chain.edges.end(), way.edges.begin(), way.edges.end());
                        return true;
                    }
                }
                return false;
            };
            std::size_t joined = 0;
            while (extend()) ++joined;
            if (joined == via.size() && joined > 0) chains.push_back(std::move(chain));
        }
        return chains;
    }

    void add_manoeuvre(const RawRestriction& relation, const std::vector<Traversals>& from, const Chain& chain,
                       const std::vector<Traversals>& to) {
        std::vector<DirectedEdge> arrivals;
        std::vector<DirectedEdge> departures;
        // A closed way meets the chain with both of its ends.
        for (const Traversals& way : from) {
            const std::size_t before = arrivals.size();
            for (const Traversal& walk : way) {
                if (walk.end == chain.start && walk.has_end) arrivals.push_back(walk.edges.back());
            }
            if (arrivals.size() == before) return;
        }
        for (const Traversals& way : to) {
            const std::size_t before = departures.size();
            for (const Traversal& walk : way) {
                if (walk.start == chain.end && walk.has_start) departures.push_back(walk.edges.front());
            }
            if (departures.size() == before) return;
        }
        const auto count = [](const auto& edges) {
            return checked_id<std::uint32_t>(edges.size(), "restricted edges");
        };
        restrictions.push_back(
            {relation.osm_id, relation.tags, count(members), count(arrivals), count(chain.edges), count(departures)});
        for (const auto& part : {arrivals, chain.edges, departures})
            members.insert(members.end(), part.begin(), part.end());
    }

    const RawRoads& roads_;
    std::span<const Stretch> stretches_;
    std::span<const EdgeId> edge_ids_;
};

}  // namespace

void write_restrictions(const RawRoads& roads, const TagStore& tags, std::span<const Stretch> stretches,
                        std::span<const EdgeId> edge_ids, MapWriter& writer, ImportCounts& counts) {
    Resolver resolver(roads, stretches, edge_ids);
    for (const RawRestriction& relation : roads.restrictions) {
        switch (resolver.add(relation, tags[relation.tags])) {
            case Outcome::kept:
                ++counts.restrictions;
                break;
            case Outcome::absent_member:
                ++counts.incomplete_restrictions;
                break;
            case Outcome::malformed:
                ++counts.malformed_restrictions;
                break;
        }
    }
    writer.add(section::kRestrictions, resolver.restrictions);
    writer.add(section::kRestrictionMembers, resolver.members);
}

}  // namespace osmroute
