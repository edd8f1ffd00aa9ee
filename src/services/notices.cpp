#include "services/notices.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/sorted.hpp"
#include "profile/turn_rules.hpp"

namespace osmroute {
namespace {

class NoticeWriter {
  public:
    NoticeWriter(const Engine& engine, const Walk& walk, std::int64_t time, std::vector<Notice>& notices)
        : map_(engine.profile()),
          graph_(engine.graph()),
          network_(graph_.network),
          pieces_(walk.pieces),
          notices_(notices) {
        if (graph_.closures == nullptr || graph_.closures->only_closes_roads()) return;
        times_.push_back(time);
        for (const Piece& piece : pieces_) times_.push_back(times_.back() + piece.totals.duration.count);
    }

    /// Restricted roads are expected at either end of a leg. Between two more open ones they are crossed.
    void note_crossings() {
        if (pieces_.empty()) return;
        std::vector<Access> least_after(pieces_.size() + 1, Access::closed);
        for (std::size_t i = pieces_.size(); i-- > 0;) least_after[i] = std::min(least_after[i + 1], access_of(i));
        Access least_before = access_of(0);
        for (std::size_t i = 1; i < pieces_.size(); ++i) {
            const DirectedEdge from = pieces_[i - 1].edge;
            const Access around = std::max(least_before, least_after[i]);
            if (access_of(i) > around && access_of(i) > access_of(i - 1)) {
                add(Notice::Kind::restricted_access,
                    fmt::format("The route crosses {}, which is {}, because nothing else connects.",
                                way_label(pieces_[i].edge), describe(access_of(i))));
            } else if (const Access gate = !times_.empty() ? graph_.closures->access_after(from, times_[i])
                                                           : graph_.passage_after(from).access;
                       gate > std::max(access_of(i - 1), access_of(i)) && pieces_[i].edge != reversed(from)) {
                add(Notice::Kind::restricted_access,
                    fmt::format("The route passes {}, which is {}, because nothing else connects.", node_label(from),
                                describe(gate)));
            }
            least_before = std::min(least_before, access_of(i));
        }
    }

    void note_conditional_rules() {
        for (std::size_t i = 0; i < pieces_.size(); ++i) {
            const DirectedEdge edge = pieces_[i].edge;
            if (graph_.passage(edge).has_conditional) {
                note_conditionals(network_.tags(edge_of(edge)), edge, way_label(edge),
                                  network_.names(edge_of(edge))["name"]);
            }
            if (i + 1 == pieces_.size()) break;
            if (graph_.passage_after(edge).has_conditional) {
                note_conditionals(network_.tag_sets[network_.junction_tags[network_.head(edge)]], edge,
                                  node_label(edge), "");
            }
            for (const auto& entry : items_with(graph_.conditional_restrictions, edge, &ConditionalRestriction::from)) {
                note_restriction(entry.restriction, i + 1);
            }
        }
    }

  private:
    [[nodiscard]] Access access_of(std::size_t piece) const {
        return !times_.empty() ? graph_.closures->access(pieces_[piece].edge, times_[piece])
                               : graph_.traverses[pieces_[piece].vertex].access();
    }

    static std::string_view describe(Access access) {
        return access == Access::destination ? "not for through traffic" : "private, or needs a permit";
    }

    [[nodiscard]] std::string way_label(DirectedEdge edge) const {
        return osmroute::way_label(network_, edge_of(edge));
    }

    [[nodiscard]] std::string node_label(DirectedEdge arriving) const {
        const JunctionId junction = network_.head(arriving);
        const std::string_view barrier = network_.tag_sets[network_.junction_tags[junction]]["barrier"];
        return fmt::format("the {} at node {}", barrier.empty() ? "entrance" : barrier,
                           raw(network_.junctions[junction].osm_id));
    }

    void note_conditionals(Tags tags, DirectedEdge edge, const std::string& label, std::string_view street) {
        for (const Tag& tag :
             ApplicableTags(tags, map_.profile().gait).conditionals(map_.profile(), direction_of(edge))) {
            // A street is often many ways with one rule.
            if (street.empty() || noted_.insert({street, tag.key, tag.value}).second) note_rule(label, tag);
        }
    }

    /// A ban matters where the route makes the manoeuvre, and a prescription where it does something else.
    void note_restriction(RestrictionId id, std::size_t piece) {
        const Manoeuvre manoeuvre = network_.manoeuvre(id);
        std::size_t matched = 0;
        while (matched < manoeuvre.via.size() && piece < pieces_.size() &&
               pieces_[piece].edge == manoeuvre.via[matched]) {
            ++matched;
            ++piece;
        }
        if (piece == pieces_.size()) return;
        const bool follows =
            matched == manoeuvre.via.size() && std::ranges::count(manoeuvre.to, pieces_[piece].edge) > 0;
        const Restriction& restriction = network_.restrictions[id];
        for (const Tag& tag : judge_restriction(map_.profile(), network_.tag_sets[restriction.tags]).conditionals) {
            if (follows == tag.value.starts_with("only_")) continue;
            note_rule(fmt::format("a turn (relation {})", raw(restriction.osm_id)), tag);
        }
    }

    /// With a departure, the rules that can be judged have been obeyed.
    void note_rule(std::string_view label, const Tag& tag) {
        const bool is_understood = is_fully_understood(tag.value);
        if (is_understood && graph_.closures != nullptr && graph_.closures->is_timed() &&
            !tag.key.starts_with("maxspeed"))
            return;
        add(Notice::Kind::conditional_rule,
            fmt::format("{} holds for {}: {}={}",
                        is_understood ? "A timed or conditional rule" : "A condition that cannot be judged", label,
                        tag.key, tag.value));
    }

    void add(Notice::Kind kind, std::string text) {
        Notice notice{kind, std::move(text)};
        if (std::ranges::find(notices_, notice) == notices_.end()) notices_.push_back(std::move(notice));
    }

    const ProfileMap& map_;
    const TurnGraph& graph_;
    const Network& network_;
    const std::vector<Piece>& pieces_;
    std::vector<Notice>& notices_;
    std::vector<std::int64_t> times_;  // When each piece starts, if the rules bear on access.
    std::set<std::array<std::string_view, 3>> noted_;
};

}  // namespace

void add_notices(const Engine& engine, const Walk& walk, std::int64_t time, std::vector<Notice>& notices) {
    NoticeWriter writer(engine, walk, time, notices);
    writer.note_crossings();
    writer.note_conditional_rules();
}

}  // namespace osmroute
