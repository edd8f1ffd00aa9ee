#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace osmroute {

enum class Travel { driving, cycling, walking };

struct RoadClass {
    double kmh = 0;
    std::optional<double> limit_share;    // Without one, a limit only caps the speed.
    std::optional<double> unlimited_kmh;  // Under maxspeed=none.
    double cost = 1;
    bool needs_permission = false;
    bool is_last_resort = false;  // Counts as for destination traffic, unless one of the modes allows it.
};

template <class T>
using ByName = std::map<std::string, T, std::less<>>;

/// A `key=value` pair from a profile, and the number that goes with it.
struct TagRule {
    std::string key;
    std::string value;
    double number = 0;
};

/// One way of getting along: riding a bike and pushing it are two.
struct Gait {
    std::vector<std::string> modes;  // Access keys, most specific first.
    ByName<RoadClass> roads;

    [[nodiscard]] bool has_mode(std::string_view mode) const;
};

/// In metres and tonnes. Zero passes every limit.
struct VehicleSize {
    double height = 0;
    double width = 0;
    double length = 0;
    double weight = 0;

    bool operator==(const VehicleSize&) const = default;
};

inline constexpr VehicleSize kLargestVehicle{20, 20, 200, 500};

/// In seconds.
struct Delays {
    double near_turn = 0;
    double far_turn = 0;
    double u_turn = 0;
    double signals = 0;
    double stop_sign = 0;
    double alternating = 0;
};

struct FerryRules {
    double kmh = 0;
    double boarding_seconds = 0;
    std::vector<TagRule> permission_needed_by;
};

struct Profile {
    /// Stands for a barrier's delay where it cannot be passed.
    static constexpr double kClosed = -1;

    Travel travel = Travel::driving;
    Gait gait;
    std::optional<Gait> pushing;
    double top_kmh = 0;
    std::optional<double> live_top_kmh;
    bool turn_at_stops = false;
    VehicleSize vehicle;
    std::vector<TagRule> closed_by;
    std::vector<TagRule> permission_needed_by;
    std::vector<TagRule> speed_caps;
    std::vector<TagRule> costs;
    std::optional<FerryRules> ferry;
    Delays delays;
    ByName<double> barriers;            // Seconds, by the value of `barrier`.
    std::vector<TagRule> barrier_tags;  // These come before `barriers`.
    double other_barriers = kClosed;

    /// Every OSM key that the profile names, so that the import keeps them.
    [[nodiscard]] std::vector<std::string> keys() const;
};

/// Reads a profile's TOML. Throws `Error` with `origin`, the line and the key of the first mistake.
Profile parse_profile(std::string_view toml, std::string_view origin);

struct BuiltInProfile {
    std::string_view name;
    std::string_view toml;
};

std::span<const BuiltInProfile> built_in_profiles();

}  // namespace osmroute
