#include "services/obstacles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "geo/coordinate.hpp"

namespace osmroute {
namespace {

using Kind = Obstacle::Kind;
using TagList = std::vector<std::pair<std::string, std::string>>;

TagList tags_where(Tags tags, const auto& is_wanted) {
    TagList list;
    for (const Tag& tag : tags) {
        if (is_wanted(tag)) list.emplace_back(tag.key, tag.value);
    }
    return list;
}

/// Asks the profile itself, by leaving tags out, so that the answer cannot drift from its rules. The tags without
/// which it would be open are to blame; if there are none, those that would each close it alone.
TagList tags_to_blame(Tags tags, const auto& is_closed) {
    const auto is_closed_with = [&](const auto& is_kept) {
        std::string text;
        for (const Tag& tag : tags) {
            if (tag.key == "highway" || tag.key == "route" || is_kept(tag))
                text.append(tag.key).append(1, '\0').append(tag.value).append(1, '\0');
        }
        return is_closed(Tags(text));
    };
    TagList found = tags_where(
        tags, [&](const Tag& tag) { return !is_closed_with([&](const Tag& other) { return other.key != tag.key; }); });
    if (!found.empty() || is_closed_with([](const Tag& /*other*/) { return false; })) return found;
    return tags_where(
        tags, [&](const Tag& tag) { return is_closed_with([&](const Tag& other) { return other.key == tag.key; }); });
}

std::string listed(const TagList& tags) {
    std::string text;
    for (const auto& tag : tags) text += fmt::format("{}{}={}", text.empty() ? "" : ", ", tag.first, tag.second);
    return text;
}

bool has_key_from(const TagList& tags, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(tags, [&](const auto& tag) {
        return std::ranges::any_of(starts, [&](std::string_view start) { return tag.first.starts_with(start); });
    });
}

}  // namespace

Blame::Blame(const Engine& engine, const Rules& rules)
    : graph_(engine.profile().graph()),
      network_(graph_.network),
      name_(engine.profile().name()),
      profile_(engine.profile().profile()),
      closures_(graph_, profile_, rules),
      circumstances_{closures_.standing().vehicle, closures_.departure()} {}

std::string Blame::label(EdgeId edge) const { return way_label(network_, edge); }

Obstacle Blame::way(DirectedEdge edge, Access least) const {
    const Tags tags = network_.tags(edge_of(edge));
    const auto is_closed = [&](Tags some, Direction direction) {
        return judge_way_under(profile_, some, circumstances_)[direction].access >= least;
    };
    Obstacle obstacle{.osm_id = raw(network_.way(edge_of(edge)).osm_id),
                      .location = network_.junctions[network_.tail(edge)].at.coordinate()};
    std::string verb = least == Access::closed ? fmt::format("is closed to {}", name_) : "is not for through traffic";
    if (is_closed(tags, direction_of(edge))) {
        obstacle.tags = tags_to_blame(tags, [&](Tags some) { return is_closed(some, direction_of(edge)); });
        if (obstacle.tags.empty())
            obstacle.tags = tags_where(tags, [](const Tag& tag) { return tag.key == "highway" || tag.key == "route"; });
        const bool is_open_the_other_way = !is_closed(tags, direction_of(reversed(edge)));
        if (is_open_the_other_way && has_key_from(obstacle.tags, {"oneway", "junction", "highway"})) {
            obstacle.kind = Kind::one_way;
            verb = "is one-way in the other direction";
        } else if (has_key_from(obstacle.tags, {"highway", "route"})) {
            obstacle.kind = Kind::road_class;
        } else if (has_key_from(obstacle.tags, {"max"})) {
            obstacle.kind = Kind::size_limit;
            verb = "has a limit that the vehicle exceeds";
        }
    } else if (const RoadKinds avoided = graph_.rule(edge_of(edge)).kinds & closures_.standing().avoided;
               avoided != 0) {
        constexpr auto kKeys = std::to_array<std::string_view>({"toll", "highway", "route", "tunnel", "surface"});
        const std::string_view key = kKeys[static_cast<std::size_t>(std::countr_zero(avoided))];
        obstacle.kind = Kind::avoided;
        obstacle.tags = tags_where(tags, [&](const Tag& tag) {
            return tag.key.starts_with(key) || (key == "surface" && tag.key == "tracktype");
        });
        verb = "is of a kind that the request avoids";
    } else if (closures_.enters_area(edge_of(edge))) {
        obstacle.kind = Kind::closed_area;
        verb = "runs into a closed area";
    } else if (graph_.traverses[graph_.first_vertex[edge]].is_shut()) {
        obstacle.kind = Kind::live_closure;
        verb = "is closed by a live speed of 0";
    } else {
        obstacle.tags = tags_where(tags, [](const Tag& tag) { return tag.key.ends_with(":conditional"); });
    }
    obstacle.text =
        fmt::format("{} {}{}{}", label(edge_of(edge)), verb, obstacle.tags.empty() ? "" : ": ", listed(obstacle.tags));
    return obstacle;
}

Obstacle Blame::node_after(DirectedEdge edge, Access least) const {
    const Junction& junction = network_.junctions[network_.head(edge)];
    const Tags tags = network_.tag_sets[network_.junction_tags[network_.head(edge)]];
    const TagList blamed = tags_to_blame(tags, [&](Tags some) {
        return judge_node_under(profile_, some, circumstances_)[direction_of(edge)].access >= least;
    });
    const TagList shown = tags_where(tags, [&](const Tag& tag) {
        return tag.key == "barrier" ||
               std::ranges::any_of(blamed, [&](const auto& other) { return other.first == tag.key; });
    });
    return {
        has_key_from(blamed, {"max"}) ? Kind::size_limit : Kind::barrier,
        Obstacle::Object::node,
        raw(junction.osm_id),
        shown,
        junction.at.coordinate(),
        fmt::format("node {} on {} is a barrier that {} may not pass{}: {}", raw(junction.osm_id), label(edge_of(edge)),
                    name_, least == Access::closed ? "" : " as through traffic", listed(shown))};
}

std::optional<Obstacle> Blame::restriction(std::span<const DirectedEdge> walked) const {
    const std::span<const DirectedEdge> before = walked.first(walked.size() - 1);
    const auto has = [](std::span<const DirectedEdge> edges, DirectedEdge edge) {
        return std::ranges::count(edges, edge) > 0;
    };
    for (const RestrictionId id : network_.restrictions.ids()) {
        const Manoeuvre manoeuvre = network_.manoeuvre(id);
        // It may have begun any number of its via edges ago.
        for (std::size_t taken = 0; taken <= manoeuvre.via.size() && taken < before.size(); ++taken) {
            if (!has(manoeuvre.from, before[before.size() - 1 - taken]) ||
                !std::ranges::equal(before.last(taken), manoeuvre.via.first(taken)))
                continue;
            const Restriction& stored = network_.restrictions[id];
            const Tags tags = network_.tag_sets[stored.tags];
            const RestrictionRule::Kind kind = restriction_kind_under(profile_, tags, circumstances_);
            const bool is_at_end = taken == manoeuvre.via.size();
            const bool follows = is_at_end ? has(manoeuvre.to, walked.back()) : manoeuvre.via[taken] == walked.back();
            if (kind == RestrictionRule::Kind::none ||
                (kind == RestrictionRule::Kind::only ? follows : !(follows && is_at_end)))
                continue;
            const TagList shown = tags_where(tags, [](const Tag& tag) { return tag.key != "type"; });
            return Obstacle{
                Kind::restriction,
                Obstacle::Object::relation,
                raw(stored.osm_id),
                shown,
                network_.junctions[network_.tail(walked.back())].at.coordinate(),
                fmt::format("a turn restriction (relation {}) forbids going from {} to {}: {}", raw(stored.osm_id),
                            label(edge_of(before.back())), label(edge_of(walked.back())), listed(shown))};
        }
    }
    return std::nullopt;
}

Obstacle Blame::gap(EdgeId edge, Point at, EdgeId other, double metres) const {
    const Edge& ends = network_.edges[edge];
    const Junction& from = network_.junctions[ends.from];
    const Junction& to = network_.junctions[ends.to];
    const std::int64_t node = raw((metres_between(from.at, at) <= metres_between(to.at, at) ? from : to).osm_id);
    return {Kind::gap,
            Obstacle::Object::node,
            node,
            {},
            at.coordinate(),
            fmt::format("there is a gap of {:.{}f} m between {}, at node {}, and {}: they share no node", metres,
                        metres < 10 ? 1 : 0, label(edge), node, label(other))};
}

}  // namespace osmroute
