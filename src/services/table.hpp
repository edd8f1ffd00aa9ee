#pragma once

#include <osmroute/table.hpp>

#include <memory>
#include <optional>
#include <vector>

#include "index/many_to_many.hpp"
#include "services/engine.hpp"

namespace osmroute {

class TableRows {
  public:
    TableRows(std::shared_ptr<const RoadMap> map, const TableRequest& request);
    /// From each of the places to each, none of which moves.
    TableRows(std::shared_ptr<const RoadMap> map, const Options& options, std::span<const Snap> places);

    [[nodiscard]] const Network& network() const { return map_->network(); }
    [[nodiscard]] const std::vector<Stop>& sources() const { return sources_; }
    [[nodiscard]] const std::vector<Stop>& targets() const { return targets_; }

    void row(std::size_t source, std::span<Measure> out) const;

  private:
    /// A snap that the rows measure to: one for each target, then one for each that can move off an island.
    struct Column {
        const Snap* snap;
        EdgeId edge;
        JunctionId junction;
    };

    void prepare_columns();

    /// Calls `use(measure)`, where `measure(column)` gives the pair of the snap and that column.
    void from_snap(const Snap& from, const auto& use) const;

    std::shared_ptr<const RoadMap> map_;
    Options options_;
    Engine engine_;
    std::vector<Stop> sources_;
    std::vector<Stop> targets_;
    std::vector<Column> columns_;
    std::vector<std::uint32_t> moved_columns_;  // For each target.
    std::optional<ManyToMany> many_;
    mutable Pool<ManyToMany::Row> rows_;
};

}  // namespace osmroute
