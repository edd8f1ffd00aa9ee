#pragma once

#include <osmroute/prepare.hpp>
#include <osmroute/route.hpp>

#include <deque>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "base/pool.hpp"
#include "graph/turn_graph.hpp"
#include "search/frontier.hpp"
#include "search/graph_search.hpp"
#include "search/ruled_search.hpp"
#include "search/wavefront.hpp"
#include "services/indexes.hpp"
#include "services/street_finder.hpp"

namespace osmroute {

/// One profile of an open map, with the scratch that its searches borrow.
class ProfileMap {
  public:
    ProfileMap(const MapFile& file, const Network& network, ProfileId id);

    [[nodiscard]] std::string_view name() const { return name_; }
    [[nodiscard]] std::string_view toml() const { return toml_; }
    [[nodiscard]] const TurnGraph& graph() const { return graph_; }

    /// Null if the map was prepared without one.
    [[nodiscard]] const Index* index() const {
        return indexes_.stored() != nullptr ? &indexes_.stored()->index() : nullptr;
    }
    [[nodiscard]] const Indexes& indexes() const { return indexes_; }

    /// Parsed at the first call, as most routes never need it.
    [[nodiscard]] const Profile& profile() const;

    /// `algorithm` is `astar` or `dijkstra`.
    [[nodiscard]] Pool<GraphSearch>::Lease borrow_search(Metric metric, Algorithm algorithm) const;

    [[nodiscard]] Pool<RuledSearch>::Lease borrow_ruled_search() const {
        return ruled_searches_.borrow([&] { return std::make_unique<RuledSearch>(graph_); });
    }

    /// There must be an index.
    [[nodiscard]] Pool<IndexSearch>::Lease borrow_index_search() const { return indexes_.stored()->borrow_search(); }

    [[nodiscard]] Pool<Frontier>::Lease borrow_frontier() const {
        return frontiers_.borrow([&] { return std::make_unique<Frontier>(graph_); });
    }

    [[nodiscard]] Pool<Wavefront>::Lease borrow_wavefront() const {
        return wavefronts_.borrow([&] { return std::make_unique<Wavefront>(graph_.vertex_count()); });
    }

  private:
    std::string_view name_;
    std::string_view toml_;
    TurnGraph graph_;
    Indexes indexes_;
    mutable std::once_flag parsed_;
    mutable Profile profile_;
    mutable std::array<std::array<Pool<GraphSearch>, 2>, 2> searches_;
    mutable Pool<RuledSearch> ruled_searches_;
    mutable Pool<Frontier> frontiers_;
    mutable Pool<Wavefront> wavefronts_;
};

/// An open map as the services see it. It is immutable, and shared between threads.
class RoadMap {
  public:
    explicit RoadMap(MapFile file);

    [[nodiscard]] const MapFile& file() const { return file_; }
    [[nodiscard]] const Network& network() const { return network_; }
    [[nodiscard]] const StreetFinder& street_finder() const { return street_finder_; }
    [[nodiscard]] const std::deque<ProfileMap>& profiles() const { return profiles_; }

    /// An empty name takes `car`, or the only profile.
    [[nodiscard]] const ProfileMap& profile(std::string_view name) const;

    [[nodiscard]] MapInfo info() const;

  private:
    MapFile file_;
    Network network_;
    StreetFinder street_finder_{network_};
    std::deque<ProfileMap> profiles_;
};

inline Metric metric_of(const Options& options) { return options.shortest ? Metric::shortest : Metric::fastest; }

}  // namespace osmroute
