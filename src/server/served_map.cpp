#include "server/served_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "server/refusal.hpp"

namespace osmroute::server {
namespace {

/// A name by which clients ask for a way of travelling, and our own profile for it.
struct Alias {
    std::string_view name;
    std::string_view profile;
    Travel travel;
};

constexpr auto kAliases = std::to_array<Alias>({{"driving", "car", Travel::driving},
                                                {"car", "car", Travel::driving},
                                                {"cycling", "bike", Travel::cycling},
                                                {"bicycle", "bike", Travel::cycling},
                                                {"bike", "bike", Travel::cycling},
                                                {"walking", "foot", Travel::walking},
                                                {"foot", "foot", Travel::walking}});

MapFile verified(MapFile file) {
    file.verify_checksums();
    return file;
}

}  // namespace

ServedMap::ServedMap(const std::filesystem::path& path, MapFile::Loading loading)
    : roads_(std::make_shared<const RoadMap>(verified(MapFile::open(path, loading)))),
      map_(roads_),
      version_(fmt::format("{:016x}", layout::checksum(std::as_bytes(roads_->file().table())))) {}

const ProfileMap& ServedMap::profile(std::string_view name) const {
    const std::deque<ProfileMap>& profiles = roads_->profiles();
    const std::string wanted = lower_case(name);
    if (const auto own = std::ranges::find(profiles, wanted, &ProfileMap::name); own != profiles.end()) return *own;

    const Alias* alias = std::ranges::find(kAliases, wanted, &Alias::name);
    // OSRM ignores the name, so its clients send anything. But a lorry must not get a car's route.
    if (alias == kAliases.end() && profiles.size() == 1 && wanted != "truck") return profiles.front();
    if (alias != kAliases.end()) {
        const auto usual = std::ranges::find(profiles, alias->profile, &ProfileMap::name);
        if (usual != profiles.end()) return *usual;
        const auto fits = [&](const ProfileMap& other) { return other.graph().summary.travel == alias->travel; };
        if (std::ranges::count_if(profiles, fits) == 1) return *std::ranges::find_if(profiles, fits);
    }
    throw Refusal(kInvalidValue, fmt::format("profile: the map has no {}; it has {}", cited(name), profile_names()));
}

std::string ServedMap::profile_names() const {
    std::vector<std::string_view> names;
    for (const ProfileMap& profile : roads_->profiles()) names.push_back(profile.name());
    return fmt::format("{}", fmt::join(names, ", "));
}

}  // namespace osmroute::server
