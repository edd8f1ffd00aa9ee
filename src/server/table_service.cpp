#include <fmt/core.h>

#include <numeric>

#include "format/table_writer.hpp"
#include "server/general_options.hpp"
#include "server/refusal.hpp"
#include "server/rule_options.hpp"

namespace osmroute::server {
namespace {

/// A table with more rows and columns together is left to a worker.
constexpr std::size_t kFewLines = 50;

struct TableQuestion {
    GeneralOptions general;
    /// Indices of the coordinates.
    std::vector<std::size_t> sources{};
    std::vector<std::size_t> targets{};
    TableStyle style{};
    std::optional<double> fallback_speed{};
    bool falls_back_on_snapped = false;
    double scale_factor = 1;
};

std::vector<std::size_t> read_side(const std::optional<Value>& value, std::size_t point_count) {
    if (value && value->text != "all") return value->indices(point_count);
    std::vector<std::size_t> all(point_count);
    std::iota(all.begin(), all.end(), 0);
    return all;
}

void read_annotations(const std::optional<Value>& value, TableStyle& style) {
    static constexpr auto kWords = std::to_array<std::string_view>({"duration", "distance"});
    style.durations = !value || value->text == "true";
    style.distances = value && value->text == "true";
    if (!value || value->text == "true" || value->text == "false") return;
    value->for_each(",;",
                    [&](const Value& word) { (word.one_of(kWords) == 0 ? style.durations : style.distances) = true; });
}

TableQuestion read_question(const Call& call) {
    const std::size_t size = call.settings.limits.table_size;
    const std::size_t longest = Limits::kTableStretch * size;
    Query query(call.request, call.rest());
    TableQuestion asked{read_general_options(query, call, 1, longest)};
    asked.sources = read_side(query.take("sources"), asked.general.points.size());
    asked.targets = read_side(query.take("destinations"), asked.general.points.size());
    asked.style.waypoints = asked.general.waypoints;
    read_annotations(query.take("annotations"), asked.style);
    if (const auto speed = query.take("fallback_speed")) asked.fallback_speed = speed->positive_number();
    if (const auto factor = query.take("scale_factor")) asked.scale_factor = factor->positive_number();
    static constexpr auto kEnds = std::to_array<std::string_view>({"input", "snapped"});
    if (const auto ends = query.take("fallback_coordinate")) asked.falls_back_on_snapped = ends->one_of(kEnds) == 1;
    query.finish();
    const std::size_t rows = asked.sources.size();
    const std::size_t columns = asked.targets.size();
    if (rows * columns > size * size || std::max(rows, columns) > longest) {
        throw Refusal(kTooBig,
                      fmt::format("sources, destinations: {} x {} is over the limit of {} cells and {} on a side; "
                                  "split the table, or raise the server's --max-table-size",
                                  rows, columns, size * size, longest));
    }
    check_searched_pairs(asked.general.options.rules, rows * columns, call.settings.limits);
    return asked;
}

Table make_table(const ServedMap& served, const TableQuestion& asked) {
    const GeneralOptions& general = asked.general;
    const auto picked = []<class T>(const std::vector<T>& all, std::span<const std::size_t> indices) {
        std::vector<T> some(all.empty() ? 0 : indices.size());
        for (std::size_t i = 0; i < some.size(); ++i) some[i] = all[indices[i]];
        return some;
    };
    try {
        return served.map().table({picked(general.points, asked.sources), picked(general.points, asked.targets),
                                   general.options, picked(general.rules, asked.sources),
                                   picked(general.rules, asked.targets)});
    } catch (const Error& error) {
        if (error.code() != ErrorCode::no_road || !error.point()) throw;
        const std::size_t line = *error.point();
        const std::size_t rows = asked.sources.size();
        refuse_point(served, general, line < rows ? asked.sources[line] : asked.targets[line - rows]);
    }
}

/// Fills the cells that have no route from the straight line, and remembers which they were.
class Fallback {
  public:
    Fallback(const TableQuestion& asked, const Table& table, double speed) : speed_(speed) {
        const auto end_at = [&](std::size_t point, const Waypoint& snapped) {
            return to_point(asked.falls_back_on_snapped ? snapped.location : asked.general.points[point]);
        };
        for (std::size_t i = 0; i < asked.sources.size(); ++i)
            sources_.push_back(end_at(asked.sources[i], table.source(i)));
        for (std::size_t i = 0; i < asked.targets.size(); ++i)
            targets_.push_back(end_at(asked.targets[i], table.target(i)));
    }

    void fill(std::size_t source, std::span<Measure> row) {
        for (std::size_t target = 0; target < row.size(); ++target) {
            if (row[target].status == PairStatus::ok) continue;
            const double metres = metres_between(sources_[source], targets_[target]);
            row[target] = {PairStatus::ok, metres, metres / speed_};
            // The rows of a very large table come round again for its second matrix.
            if (const Cell cell(source, target); cells_.empty() || cells_.back() < cell) cells_.push_back(cell);
        }
    }

    void write(JsonWriter& json) const {
        json.list("fallback_speed_cells", cells_, [&](const Cell& cell) {
            json.array([&] {
                json.value(cell.first);
                json.value(cell.second);
            });
        });
    }

  private:
    using Cell = std::pair<std::uint32_t, std::uint32_t>;

    double speed_;
    std::vector<Point> sources_;
    std::vector<Point> targets_;
    std::vector<Cell> cells_;
};

Response answer(const ServedMap& served, const TableQuestion& asked) {
    const Table table = make_table(served, asked);
    TableStyle style = asked.style;
    std::optional<Fallback> fallback;
    if (asked.fallback_speed) {
        fallback.emplace(asked, table, *asked.fallback_speed);
        style.write_more = [&](JsonWriter& json) { fallback->write(json); };
    }
    Response response;
    // Room that is not used is never touched, and so costs nothing.
    response.body.reserve(18 * asked.sources.size() * asked.targets.size() +
                          128 * (asked.sources.size() + asked.targets.size()));
    TableOutput output{[&](std::string_view text, double /*done*/) { response.body += text; }};
    if (fallback || asked.scale_factor != 1) {
        output.adjust = [&](std::size_t source, std::span<Measure> row) {
            if (fallback) fallback->fill(source, row);
            for (Measure& cell : row) cell.seconds *= asked.scale_factor;
        };
    }
    write_table_json(table, output, style);
    return response;
}

}  // namespace

Task table_service(const Call& call) {
    TableQuestion question = read_question(call);
    const bool is_costly = question.general.needs_search || question.general.snaps_far ||
                           question.sources.size() + question.targets.size() > kFewLines;
    return {is_costly, [&served = call.served, asked = std::move(question)] { return answer(served, asked); }};
}

}  // namespace osmroute::server
