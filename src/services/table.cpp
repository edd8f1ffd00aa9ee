#include "services/table.hpp"

#include <fmt/core.h>
#include <osmroute/error.hpp>

#include "base/interruption.hpp"

namespace osmroute {
namespace {

constexpr std::size_t kMostPoints = 1'000'000;

std::size_t count_pairs(const TableRequest& request) {
    for (const std::size_t count : {request.sources.size(), request.targets.size()}) {
        if (count > 0 && count <= kMostPoints) continue;
        throw Error(ErrorCode::bad_request,
                    fmt::format("a table takes from 1 to {} points on each side, not {}", kMostPoints, count));
    }
    check_rules(request.source_rules, request.sources.size());
    check_rules(request.target_rules, request.targets.size());
    return request.sources.size() * request.targets.size();
}

}  // namespace

TableRows::TableRows(std::shared_ptr<const RoadMap> map, const TableRequest& request)
    : map_(std::move(map)), options_(request.options), engine_(*map_, options_, count_pairs(request)) {
    const Snapper& snapper = engine_.snapper();
    const auto stops_at = [&](std::span<const Coordinate> points, std::span<const Snap> snaps, Role role,
                              std::span<const PointRule> rules) {
        std::vector<Stop> stops;
        stops.reserve(points.size());
        for (std::size_t i = 0; i < points.size(); ++i)
            stops.push_back(engine_.stop_at(points[i], snaps[i], role, rule_for(rules, i)));
        return stops;
    };
    std::vector<Snap> snaps = snapper.snap_all_or_refuse(request.sources, 0, request.source_rules);
    sources_ = stops_at(request.sources, snaps, Role::source, request.source_rules);
    if (request.sources != request.targets || !request.source_rules.empty() || !request.target_rules.empty())
        snaps = snapper.snap_all_or_refuse(request.targets, sources_.size(), request.target_rules);
    targets_ = stops_at(request.targets, snaps, Role::target, request.target_rules);
    prepare_columns();
}

TableRows::TableRows(std::shared_ptr<const RoadMap> map, const Options& options, std::span<const Snap> places)
    : map_(std::move(map)), options_(options), engine_(*map_, options_, places.size() * places.size()) {
    for (const Snap& place : places) sources_.push_back({place, std::nullopt});
    targets_ = sources_;
    prepare_columns();
}

void TableRows::prepare_columns() {
    const auto add_column = [&](const Snap& snap) { columns_.push_back({&snap, snap.edge, snap.junction}); };
    for (const Stop& target : targets_) add_column(target.nearest);
    for (const Stop& target : targets_) {
        moved_columns_.push_back(
            static_cast<std::uint32_t>(target.off_island ? columns_.size() : moved_columns_.size()));
        if (target.off_island) add_column(*target.off_island);
    }
    // Keeping every target's climb pays only when several rows use it.
    if (engine_.index() == nullptr || sources_.size() < 3) return;
    std::vector<Seeds> seeds;
    seeds.reserve(columns_.size());
    for (const Column& column : columns_)
        seeds.push_back(target_seeds(engine_.graph(), engine_.metric(), arrivals(engine_.graph(), *column.snap)));
    many_.emplace(*engine_.index(), seeds, sources_.size());
}

void TableRows::from_snap(const Snap& from, const auto& use) const {
    const Finder finder = engine_.borrow_finder();
    const auto separately = [&](std::size_t column) {
        Interruptible::check();
        return measure_of(engine_.totals(*finder, from, *columns_[column].snap));
    };
    if (!many_) {
        std::vector<SnapPair> pairs;
        std::vector<std::optional<Totals>> run;
        std::size_t first = 0;
        // The targets are asked for in order, and a run of them is quicker than each alone.
        return use([&](std::size_t column) {
            constexpr std::size_t kRun = 64;
            if (column >= targets_.size()) return separately(column);
            if (column - first >= run.size()) {
                pairs.clear();
                for (first = column; pairs.size() < std::min(kRun, targets_.size() - first);)
                    pairs.push_back({&from, columns_[first + pairs.size()].snap});
                run = engine_.totals(*finder, pairs);
            }
            return measure_of(run[column - first]);
        });
    }

    using Status = ManyToMany::Cell::Status;
    const auto row = rows_.borrow([&] { return std::make_unique<ManyToMany::Row>(*many_); });
    const auto cells =
        row->measure(source_seeds(engine_.graph(), engine_.metric(), departures(engine_.graph(), from), {}));
    use([&](std::size_t column) {
        // A target on the source's own edge may be behind it, or in the same place.
        const bool is_beside =
            columns_[column].edge == from.edge || (from.is_at_junction() && columns_[column].junction == from.junction);
        const ManyToMany::Cell& cell = cells[column];
        if (is_beside || cell.status == Status::ask_separately) return separately(column);
        return cell.status == Status::reached ? measure_of(Totals{0, {cell.length}, {cell.duration}}) : Measure{};
    });
}

void TableRows::row(std::size_t source, std::span<Measure> out) const {
    if (source >= sources_.size() || out.size() != targets_.size()) {
        throw Error(ErrorCode::bad_request,
                    fmt::format("the table has {} rows of {} targets", sources_.size(), targets_.size()));
    }
    Interruptible::check();
    const Stop& stop = sources_[source];
    bool any_failed = false;
    from_snap(stop.nearest, [&](const auto& measure) {
        for (std::size_t target = 0; target < out.size(); ++target) {
            out[target] = measure(target);
            if (out[target].status == PairStatus::ok) continue;
            any_failed = true;
            if (!stop.off_island && targets_[target].off_island) out[target] = measure(moved_columns_[target]);
        }
    });
    if (!any_failed || !stop.off_island) return;
    from_snap(*stop.off_island, [&](const auto& measure) {
        for (std::size_t target = 0; target < out.size(); ++target) {
            if (out[target].status != PairStatus::ok) out[target] = measure(moved_columns_[target]);
        }
    });
}

std::size_t Table::source_count() const { return rows_->sources().size(); }
std::size_t Table::target_count() const { return rows_->targets().size(); }
Waypoint Table::source(std::size_t index) const {
    return waypoint_at(rows_->network(), rows_->sources().at(index).nearest);
}
Waypoint Table::target(std::size_t index) const {
    return waypoint_at(rows_->network(), rows_->targets().at(index).nearest);
}
void Table::row(std::size_t source, std::span<Measure> out) const { rows_->row(source, out); }

}  // namespace osmroute
