#pragma once

#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <optional>

#include "base/pool.hpp"
#include "graph/closures.hpp"
#include "index/index_search.hpp"
#include "index/potentials.hpp"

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

    [[nodiscard]] Pool<Potentials>::Lease borrow_potentials() const {
        return potentials_.borrow([&] { return std::make_unique<Potentials>(index_); });
    }

  private:
    std::optional<MapFile> own_file_;
    Index index_;
    mutable Pool<IndexSearch> searches_;
    mutable Pool<Potentials> potentials_;
};

/// What an index is built for.
struct IndexKey {
    Metric metric = Metric::fastest;
    /// Nothing for the profile's own.
    std::optional<StandingRules> rules{};

    bool operator==(const IndexKey&) const = default;
};

/// The index that a map holds for a profile, and a few that were built in memory for requests that it does not serve.
class Indexes {
  public:
    Indexes(const MapFile& map, const TurnGraph& graph);

    /// Null if the map was prepared without one.
    [[nodiscard]] const std::shared_ptr<const ReadyIndex>& stored() const { return stored_; }

    /// Builds the index if the `pairs` to come, or the searches that were made for lack of it, are worth that. Null
    /// otherwise. `profile()` gives the graph's profile.
    [[nodiscard]] std::shared_ptr<const ReadyIndex> find(const IndexKey& key, std::size_t pairs,
                                                         const std::function<const Profile&()>& profile) const;

    /// Notes the work of a search that this index would have spared.
    void note_work(const IndexKey& key, std::uint64_t settled) const;

  private:
    struct Entry {
        IndexKey key;
        std::uint64_t settled = 0;
        std::shared_ptr<const ReadyIndex> index{};
    };

    /// The caller holds `listing_`.
    Entry& entry_for(const IndexKey& key) const;
    [[nodiscard]] std::shared_ptr<const ReadyIndex> build(const IndexKey& key, const Profile& profile) const;

    const TurnGraph& graph_;
    std::shared_ptr<const ReadyIndex> stored_;
    mutable std::mutex building_;
    mutable std::mutex listing_;
    mutable std::list<Entry> entries_;  // The last used first.
};

}  // namespace osmroute
