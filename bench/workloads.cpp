#include "workloads.hpp"

#include <fmt/core.h>

#include "format/table_writer.hpp"
#include "format/vector_tile.hpp"

namespace osmroute::bench {
namespace {

/// Enough that the processor's caches do not hold the answers to quick requests.
constexpr std::size_t kMany = 40'000;
constexpr std::size_t kFew = 200;

class Catalogue {
  public:
    Catalogue(const Map& map, const std::string& profile, const Places& places)
        : map_(map), options_{profile}, places_(places) {}

    void add_routes() {
        constexpr RouteDetail kLine{.steps = false};
        add("route", kMany, groups(2), router({.detail = {.path = false, .steps = false}}));
        add("route-steps", kMany, groups(2), router({}));
        add("route-via", kMany / 2, groups(5), router({.detail = kLine}));
        add("route-alternatives", kMany / 4, groups(2), router({.alternatives = 2, .detail = kLine}));
        add("route-shortest", kFew, groups(2), router({.options = {.shortest = true}, .detail = kLine}));
        add("plain-astar", kFew, groups(2), router({.options = {.algorithm = Algorithm::astar}}));

        const auto with_area = [&map = map_, options = options_, draw = groups(2)](std::size_t number) {
            Request request = draw(number);
            request.closed_area = area_across(map, {request.points, options});
            return request;
        };
        const auto add_rule = [&](const std::string& name, const Draw& draw, const Rules& rules) {
            add(name, kFew, draw, router({.options = {.rules = rules}, .detail = kLine}));
            add(name + "-astar", kFew, draw,
                router({.options = {.algorithm = Algorithm::astar, .rules = rules}, .detail = kLine}));
        };
        add_rule("rule-area", with_area, {});
        add_rule("rule-lorry", groups(2), {.height = 4, .width = 2.55, .length = 16.5, .weight = 40});
        add_rule("rule-motorway", groups(2), {{RoadKind::motorway}});
        add_rule("rule-toll", groups(2), {{RoadKind::toll}});
        add_rule("rule-ferry", groups(2), {{RoadKind::ferry}});
        add_rule("rule-depart", groups(2), {.depart = parse_local_time("2027-03-01T08:15")});
    }

    /// With JSON, as a table's rows are only worked out when they are written.
    void add_table(std::ptrdiff_t sources, std::ptrdiff_t targets) {
        const auto answer = [=, options = options_](const Map& map, const Request& request) {
            const auto first = request.points.begin();
            std::size_t bytes = 0;
            write_table_json(map.table({{first, first + sources}, {first, first + targets}, options}),
                             {[&](std::string_view text, double /*done*/) { bytes += text.size(); }});
            return bytes;
        };
        add(fmt::format("table-{}x{}", sources, targets), std::max(sources, targets) > 200 ? 15 : kFew,
            groups(std::max(sources, targets)), answer);
    }

    void add_batch() {
        add("batch", 10, groups(20'000), [options = options_](const Map& map, const Request& request) {
            std::vector<Pair> pairs(request.points.size() / 2);
            for (std::size_t i = 0; i < pairs.size(); ++i)
                pairs[i] = {request.points[2 * i], request.points[2 * i + 1]};
            return map.batch(pairs, options, 1).size();
        });
    }

    void add_nearest() {
        add("nearest", kMany, groups(1), [options = options_](const Map& map, const Request& request) {
            return map.nearest(request.points.front(), options).size();
        });
    }

    void add_isochrone() {
        constexpr int kMinutes = 30;
        add("isochrone", kFew, groups(1), [options = options_](const Map& map, const Request& request) {
            return map.isochrone({.point = request.points.front(), .limits = {kMinutes}, .options = options})
                .contours.size();
        });
        add("dijkstra-to-limit", kFew, groups(1), [&places = places_](const Map& /*map*/, const Request& request) {
            return places.dijkstra_to_limit(request.number, kMinutes);
        });
    }

    /// Why a route does not take the way at a third place.
    void add_explain() {
        const auto with_way = [&map = map_, options = options_, draw = groups(3)](std::size_t number) {
            Request request = draw(number);
            request.way = map.nearest(request.points.back(), options).front().way;
            request.points.pop_back();
            return request;
        };
        add("explain", kFew, with_way, [options = options_](const Map& map, const Request& request) {
            return map.explain({request.points[0], request.points[1], request.way, options}).summary.size();
        });
    }

    void add_match(const std::string& name, Receiver receiver) {
        const auto trace = [=, &map = map_, options = options_, draw = groups(2)](std::size_t number) {
            return trace_along(map, {draw(number).points, options}, receiver, number);
        };
        add(name, kFew, trace, [options = options_](const Map& map, const Request& request) {
            MatchRequest asked{.options = options, .detail = {.steps = false}};
            for (const Coordinate point : request.points)
                asked.points.push_back({point, std::ssize(asked.points) * request.seconds_apart, request.noise_metres});
            return map.match(asked).matchings.size();
        });
    }

    void add_trip(std::size_t stops) {
        const auto answer = [options = options_](const Map& map, const Request& request) {
            return map.trip({.points = request.points, .options = options, .detail = {.steps = false}}).order.size();
        };
        add(fmt::format("trip-{}", stops), kFew, groups(stops), answer);
    }

    void add_tile(unsigned zoom) {
        const auto tile = [zoom, draw = groups(1)](std::size_t number) {
            return Request{.tile = tile_at(draw(number).points.front(), zoom)};
        };
        add(fmt::format("tile-{}", zoom), kFew, tile, [](const Map& map, const Request& request) {
            return vector_tile(map, request.tile[0], request.tile[1], request.tile[2]).size();
        });
    }

    std::vector<Workload> workloads;

  private:
    using Draw = decltype(Workload::draw);
    using Answer = decltype(Workload::answer);

    void add(const std::string& name, std::size_t count, const Draw& draw, const Answer& answer) {
        workloads.push_back({name, count, draw, answer});
    }

    [[nodiscard]] Draw groups(std::size_t size) const {
        return [size, &places = places_](std::size_t number) { return Request{places.group(number, size), number}; };
    }

    [[nodiscard]] Answer router(RouteRequest form) const {
        form.options.profile = options_.profile;
        return [form](const Map& map, const Request& request) {
            RouteRequest asked = form;
            asked.points = request.points;
            if (!request.closed_area.empty()) asked.options.rules.closed_areas = {{request.closed_area}};
            return map.route(asked).routes.front().cost.weight;
        };
    }

    const Map& map_;
    Options options_;
    const Places& places_;
};

}  // namespace

std::vector<Workload> all_workloads(const Map& map, const std::string& profile, const Places& places) {
    Catalogue catalogue(map, profile, places);
    catalogue.add_routes();
    catalogue.add_nearest();
    catalogue.add_batch();
    catalogue.add_table(200, 200);
    catalogue.add_table(1000, 1000);
    catalogue.add_table(1, 10'000);
    catalogue.add_table(10'000, 1);
    catalogue.add_isochrone();
    catalogue.add_explain();
    // The traces are short because OSRM takes seconds over a long one that is dense and noisy.
    catalogue.add_match("match-dense", {.seconds_apart = 1, .noise_metres = 5, .most_points = 200});
    catalogue.add_match("match-noisy", {.seconds_apart = 10, .noise_metres = 15, .most_points = 50});
    catalogue.add_match("match-sparse", {.seconds_apart = 60, .noise_metres = 5, .most_points = 30});
    for (const std::size_t stops : {10, 40, 200}) catalogue.add_trip(stops);
    for (const unsigned zoom : {12, 14}) catalogue.add_tile(zoom);
    return catalogue.workloads;
}

}  // namespace osmroute::bench
