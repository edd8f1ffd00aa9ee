#include <osmroute/map.hpp>

#include "services/batch.hpp"
#include "services/explain.hpp"
#include "services/export_dimacs.hpp"
#include "services/isochrone.hpp"
#include "services/match.hpp"
#include "services/road_map.hpp"
#include "services/route.hpp"
#include "services/stops.hpp"
#include "services/streets.hpp"
#include "services/table.hpp"
#include "services/trip.hpp"
#include "services/verify.hpp"

namespace osmroute {

Map::Map(const std::filesystem::path& path) : map_(std::make_shared<const RoadMap>(MapFile::open(path))) {}

MapInfo Map::info() const { return map_->info(); }

RouteResult Map::route(const RouteRequest& request) const { return find_route(*map_, request); }

std::vector<Waypoint> Map::nearest(Coordinate point, const Options& options, std::size_t count,
                                   const PointRule& rule) const {
    return find_nearest(*map_, point, options, count, rule);
}

std::vector<Street> Map::streets(const Extent& box, const StreetFilter& filter) const {
    return streets_within(map_->network(), map_->street_finder(), box, filter);
}

std::vector<Measure> Map::batch(std::span<const Pair> pairs, const Options& options, unsigned threads,
                                std::vector<std::vector<Coordinate>>* lines) const {
    return measure_pairs(*map_, pairs, options, threads, lines);
}

Table Map::table(const TableRequest& request) const { return Table(std::make_shared<const TableRows>(map_, request)); }

Trip Map::trip(const TripRequest& request) const { return find_trip(map_, request); }

Isochrone Map::isochrone(const IsochroneRequest& request) const { return find_isochrone(*map_, request); }

Explanation Map::explain(const ExplainRequest& request) const { return explain_route(*map_, request); }

MatchResult Map::match(const MatchRequest& request) const { return match_trace(*map_, request); }

void Map::verify_checksums() const { map_->file().verify_checksums(); }

void Map::verify() const { verify_map(*map_); }

void Map::export_dimacs(std::string_view profile, const std::filesystem::path& prefix) const {
    verify_checksums();
    write_dimacs(map_->profile(profile).graph(), prefix);
}

std::string_view version() { return OSMROUTE_VERSION; }

}  // namespace osmroute
