#pragma once

#include <osmroute/map.hpp>

#include <memory>
#include <string>
#include <string_view>

#include "services/road_map.hpp"

namespace osmroute::server {

/// One version of the map, with every checksum checked.
class ServedMap {
  public:
    /// Throws `Error` if the file is missing or damaged.
    ServedMap(const std::filesystem::path& path, MapFile::Loading loading);

    [[nodiscard]] const Map& map() const { return map_; }
    [[nodiscard]] const RoadMap& roads() const { return *roads_; }

    /// Differs between maps whose contents differ.
    [[nodiscard]] const std::string& version() const { return version_; }

    /// The profile that a URL means by that name. Throws `Refusal` if there is none.
    [[nodiscard]] const ProfileMap& profile(std::string_view name) const;

    /// With commas between them.
    [[nodiscard]] std::string profile_names() const;

  private:
    std::shared_ptr<const RoadMap> roads_;
    Map map_;
    std::string version_;
};

}  // namespace osmroute::server
