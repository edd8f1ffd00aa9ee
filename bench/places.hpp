#pragma once

#include <osmroute/coordinate.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

namespace osmroute::bench {

/// Seeded random places on a map's streets. This holds what the workloads need of the turn graph, so that they
/// themselves keep to the public API.
class Places {
  public:
    Places(const std::filesystem::path& map, std::string_view profile, std::uint64_t seed);

    /// The `number`th group of `size` places.
    [[nodiscard]] std::vector<Coordinate> group(std::size_t number, std::size_t size) const;

    /// The baseline of an isochrone: a plain Dijkstra from that place over the same roads, with no polygon. Returns how
    /// many vertices it reached.
    [[nodiscard]] std::size_t dijkstra_to_limit(std::size_t place, int minutes) const;

  private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace osmroute::bench
