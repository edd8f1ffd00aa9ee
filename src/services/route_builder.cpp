#include "services/route_builder.hpp"

#include "guidance/steps.hpp"
#include "services/notices.hpp"
#include "services/reweigh.hpp"
#include "services/streets.hpp"

namespace osmroute {

void RouteBuilder::add(const RoadPath& path, const Snap& from, const Snap& to) {
    const std::int64_t time = totals_.duration.count + (walk_ ? walk_->totals.duration.count : 0);
    Walk walk = lay_out_under_rules(engine_.graph(), engine_.metric(), path, from, to, time);
    if (walk_) return extend(*walk_, from, std::move(walk));
    walk_ = std::move(walk);
}

void RouteBuilder::end_leg(Coordinate start, Coordinate end) {
    Walk walk = std::exchange(walk_, std::nullopt).value();
    const std::int64_t start_time = totals_.duration.count;
    totals_ += walk.totals;
    Leg& leg = route_.legs.emplace_back();
    leg.cost = cost_of(walk.totals);
    if (!detail_.path) return;
    add_notices(engine_, walk, start_time, route_.notices);
    leg.geometry = coordinates_of(walk.points);
    if (detail_.steps) {
        leg.steps = make_steps(engine_.graph(), walk);
        add_sides(start, end, leg.steps);
    }
    if (detail_.segments) leg.segments = segment_costs(engine_.graph(), engine_.metric(), walk);
    leg.nodes = std::move(walk.nodes);
    leg.ways = std::move(walk.ways);
}

Route RouteBuilder::finish() && {
    route_.cost = cost_of(totals_);
    return std::move(route_);
}

}  // namespace osmroute
