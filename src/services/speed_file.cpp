#include "services/speed_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <charconv>

#include "base/csv_reader.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"

namespace osmroute {
namespace {

constexpr double kTopKmh = 400;

struct SpeedRow {
    OsmNodeId from;
    OsmNodeId to;
    std::size_t line;
    float kmh;
    std::uint32_t is_used;
};

std::optional<OsmNodeId> parse_id(std::string_view cell) {
    cell = trimmed(cell);
    // A column of ids that has been through a table of real numbers.
    if (cell.ends_with(".0")) cell.remove_suffix(2);
    std::int64_t id = 0;
    const auto [end, error] = std::from_chars(cell.begin(), cell.end(), id);
    return error == std::errc() && end == cell.end() ? std::optional(OsmNodeId{id}) : std::nullopt;
}

void skip(UpdateReport::Skipped& skipped, const auto& describe) {
    constexpr std::size_t kExamples = 5;
    if (skipped.count++ < kExamples) skipped.examples.push_back(describe());
}

/// With or without a header, the columns stand in OSRM's order. A header that says otherwise is not overruled.
void check_header(const CsvReader& reader, const CsvRows::Row& row) {
    const auto says = [&](std::size_t column, std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(
            words, [&](std::string_view word) { return lower_case(row[column]).find(word) != std::string::npos; });
    };
    if (says(1, {"from", "start", "source"}) || says(2, {"from", "node"}) || says(0, {"speed", "km"}) ||
        says(1, {"speed", "km"}) || says(2, {"mph", "m/s"})) {
        reader.refuse(
            row.line(),
            "the header does not fit the columns from_osm_node,to_osm_node,km/h; put them in that order and unit");
    }
}

std::vector<SpeedRow> read_rows(CsvReader& reader, std::size_t most_rows, UpdateReport& report) {
    std::vector<SpeedRow> rows;
    bool has_header = false;
    while (const std::optional<CsvRows> block = reader.read()) {
        for (std::size_t i = 0; i < block->size(); ++i) {
            const CsvRows::Row row = (*block)[i];
            const std::optional<OsmNodeId> from = parse_id(row[0]);
            const std::optional<OsmNodeId> to = parse_id(row[1]);
            const std::optional<double> kmh = parse_cell_number(row[2]);
            if (from && to && kmh && (*kmh == 0 || (*kmh >= 0.1 && *kmh <= kTopKmh))) {
                rows.push_back({*from, *to, row.line(), static_cast<float>(*kmh), 0});
            } else if (!from && !to && !kmh && row.size() >= 3 && rows.empty() && !std::exchange(has_header, true)) {
                check_header(reader, row);
            } else {
                skip(report.bad, [&] {
                    return fmt::format("line {}: {}", row.line(),
                                       from && to ? fmt::format("the speed '{:.20}' is not 0 or from 0.1 to {} km/h",
                                                                valid_utf8(row[2]), kTopKmh)
                                                  : "it does not start with two whole OSM node ids");
                });
            }
        }
        if (rows.size() + report.bad.count > most_rows) {
            reader.refuse(
                fmt::format("has more than {} rows, far more than this map has segments; keep only those of its area",
                            with_commas(most_rows)));
        }
    }
    return rows;
}

/// Open addressing. Both directions of a segment have one hash, so one probe finds both.
class RowTable {
  public:
    explicit RowTable(std::span<SpeedRow> rows)
        : rows_(rows), slots_(std::bit_ceil(2 * rows.size() + 8)), filter_(slots_.size() / 8) {
        for (std::uint32_t row = 0; row < checked_id<std::uint32_t>(rows.size(), "speeds"); ++row) {
            const std::uint64_t hash = hash_of(rows[row].from, rows[row].to);
            filter_word(hash) |= filter_bits(hash);
            std::size_t slot = hash;
            while (at(slot).row != 0 &&
                   (rows[at(slot).row - 1].from != rows[row].from || rows[at(slot).row - 1].to != rows[row].to))
                ++slot;
            if (at(slot).row != 0) rows[at(slot).row - 1].is_used = 1;
            at(slot) = {static_cast<std::uint32_t>(hash >> 32), row + 1};
        }
    }

    /// False if it surely has no row. Otherwise it starts to load the place of any.
    bool may_have(OsmNodeId a, OsmNodeId b) {
        const std::uint64_t hash = hash_of(a, b);
        const bool passes = (filter_bits(hash) & ~filter_word(hash)) == 0;
        prefetch(&at(passes ? hash : 0));
        return passes;
    }

    void prefetch_row(OsmNodeId a, OsmNodeId b) { prefetch(rows_.data() + std::max(at(hash_of(a, b)).row, 1U) - 1); }

    void for_rows_on(OsmNodeId a, OsmNodeId b, const auto& visit) {
        const std::uint64_t hash = hash_of(a, b);
        for (std::size_t slot = hash; at(slot).row != 0; ++slot) {
            if (at(slot).check != hash >> 32) continue;
            SpeedRow& row = rows_[at(slot).row - 1];
            if (std::minmax(row.from, row.to) != std::minmax(a, b)) continue;
            std::atomic_ref(row.is_used).store(1, std::memory_order_relaxed);
            visit(row.from == a ? Direction::forward : Direction::backward, row.kmh);
        }
    }

  private:
    struct Slot {
        std::uint32_t check = 0;
        std::uint32_t row = 0;  // Counted from 1.
    };

    static std::uint64_t hash_of(OsmNodeId a, OsmNodeId b) {
        const auto mixed = [](OsmNodeId id) {
            const std::uint64_t product = static_cast<std::uint64_t>(id) * 0x9E3779B97F4A7C15U;
            return (product ^ product >> 29) * 0xBF58476D1CE4E5B9U;
        };
        return std::rotl(mixed(a) + mixed(b), 32);
    }

    Slot& at(std::size_t slot) { return slots_[slot & (slots_.size() - 1)]; }

    std::uint64_t& filter_word(std::uint64_t hash) { return filter_[hash & (filter_.size() - 1)]; }
    static std::uint64_t filter_bits(std::uint64_t hash) {
        return std::uint64_t{1} << (hash >> 58) | std::uint64_t{1} << (hash >> 52 & 63);
    }

    std::span<SpeedRow> rows_;
    std::vector<Slot> slots_;
    std::vector<std::uint64_t> filter_;  // A Bloom filter, which fits the cache and turns most segments away.
};

std::vector<SegmentSpeed> place_on_segments(std::span<SpeedRow> rows, const Roads& roads) {
    struct Segment {
        OsmNodeId from;
        OsmNodeId to;
        EdgeId edge;
        std::uint32_t number;
    };
    // As many edges as keep what they look up in the cache.
    constexpr std::size_t kRun = 1 << 10;
    RowTable table(rows);
    std::vector<std::vector<SegmentSpeed>> runs(rows.empty() ? 0 : roads.edges.size() / kRun + 1);
    const auto place_run = [&](std::size_t run) {
        ShapeBuffer<OsmNodeId> buffer;
        std::vector<Segment> likely;
        for (const EdgeId edge : IdRange(static_cast<EdgeId>(run * kRun),
                                         static_cast<EdgeId>(std::min((run + 1) * kRun, roads.edges.size())))) {
            const std::span<const OsmNodeId> ids = roads.node_ids(edge, buffer);
            for (std::uint32_t i = 0; i + 1 < ids.size(); ++i) {
                if (table.may_have(ids[i], ids[i + 1])) likely.push_back({ids[i], ids[i + 1], edge, i});
            }
        }
        for (const Segment& segment : likely) table.prefetch_row(segment.from, segment.to);
        for (const Segment& segment : likely) {
            table.for_rows_on(segment.from, segment.to, [&](Direction direction, float kmh) {
                runs[run].push_back({directed(segment.edge, direction), segment.number, kmh});
            });
        }
        std::ranges::sort(runs[run], {},
                          [](const SegmentSpeed& speed) { return std::pair(speed.edge, speed.segment); });
    };
    for_each_in_parallel(runs.size(), place_run, 1);
    std::vector<SegmentSpeed> speeds;
    for (const std::vector<SegmentSpeed>& run : runs) speeds.insert(speeds.end(), run.begin(), run.end());
    checked_id<std::uint32_t>(speeds.size(), "speeds");
    return speeds;
}

}  // namespace

std::vector<SegmentSpeed> read_speeds(const std::filesystem::path& path, const Roads& roads, UpdateReport& report) {
    // The first row of three cells or more is the header, or the first of the speeds; one of ids settles the separator.
    const auto test = [](const CsvRows::Row& row) { return row.size() >= 3 && !row[2].empty() ? 1 : 0; };
    CsvReader reader(path.string(), test, true);
    // An edge has about ten directed segments, so a file for a much larger area still passes.
    std::vector<SpeedRow> rows = read_rows(reader, 10'000'000 + 100 * roads.edges.size(), report);
    std::vector<SegmentSpeed> speeds = place_on_segments(rows, roads);
    for (const SpeedRow& row : rows) {
        if (row.is_used == 0)
            skip(report.unknown,
                 [&] { return fmt::format("line {}: {} to {}", row.line, raw(row.from), raw(row.to)); });
    }
    if (speeds.empty() && !rows.empty()) {
        reader.refuse(fmt::format(
            "is for another map: none of its {} segments is in this one ({}); each row needs the OSM ids of two nodes "
            "that are next to each other on a road",
            with_commas(rows.size()), report.unknown.examples.front()));
    }
    if (speeds.empty() && report.bad.count > 0) {
        reader.refuse(
            fmt::format("has no row of the form from_osm_node,to_osm_node,km/h ({})", report.bad.examples.front()));
    }
    report.segments = speeds.size();
    report.closed = static_cast<std::uint64_t>(std::ranges::count(speeds, 0.F, &SegmentSpeed::kmh));
    return speeds;
}

}  // namespace osmroute
