#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <optional>

#include "base/pool.hpp"
#include "index/index_search.hpp"

namespace osmroute {

/// An index, and the scratch that its searches borrow.
class ReadyIndex {
  public:
    ReadyIndex(const MapFile& map, const TurnGraph& graph) : index_(map, graph.profile, graph, Metric::fastest) {}
    ReadyIndex(MapFile own_file, const TurnGraph& graph, Metric metric)
        : own_file_(std::move(own_file)), index_(*own_file_, ProfileId{}, graph, metric) {}

    [[nodiscard]] const Index& index() const { return index_; }

    [[nodiscard]] Pool<IndexSearch>::Lease borrow_search() const {
        return searches_.borrow([&] { return std::make_unique<IndexSearch>(index_); });
    }

  private:
    std::optional<MapFile> own_file_;
    Index index_;
    mutable Pool<IndexSearch> searches_;
};

/// What an index is built for.
struct IndexKey {
    Metric metric = Metric::fastest;

    bool operator==(const IndexKey&) const = default;
};

/// The index that a map holds for a profile, and the few that were last built in memory for bulk requests that it
/// does not serve.
class Indexes {
  public:
    Indexes(const MapFile& map, const TurnGraph& graph);

    /// Null if the map was prepared without one.
    [[nodiscard]] const ReadyIndex* stored() const { return stored_.get(); }

    /// Null unless it is stored or has been built.
    [[nodiscard]] std::shared_ptr<const ReadyIndex> find(const IndexKey& key) const;

    /// Takes about as long as two hundred searches by A*, unless it is there already.
    [[nodiscard]] std::shared_ptr<const ReadyIndex> find_or_build(const IndexKey& key) const;

  private:
    const TurnGraph& graph_;
    std::shared_ptr<const ReadyIndex> stored_;
    mutable std::mutex building_;
    mutable std::mutex listing_;
    mutable std::list<std::pair<IndexKey, std::shared_ptr<const ReadyIndex>>> built_;  // The last used first.
};

}  // namespace osmroute
