#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "checker/route_checker.hpp"
#include "checker/tags.hpp"

namespace osmroute::checker {

inline constexpr std::array all_travellers{Traveller::car, Traveller::truck, Traveller::bike, Traveller::foot};

// Relative to the order in which a way is drawn.
enum class Direction { forward, backward };

inline constexpr std::array both_directions{Direction::forward, Direction::backward};

// A table with an entry for each value of an enum.
template <typename Enum, std::size_t size, typename Entry>
struct EnumTable {
    std::array<Entry, size> entries{};

    Entry& operator[](Enum key) { return entries[static_cast<std::size_t>(key)]; }
    const Entry& operator[](Enum key) const { return entries[static_cast<std::size_t>(key)]; }
};

template <typename Entry>
using PerTraveller = EnumTable<Traveller, all_travellers.size(), Entry>;
template <typename Entry>
using PerDirection = EnumTable<Direction, both_directions.size(), Entry>;

inline bool is_motorised(Traveller traveller) { return traveller == Traveller::car || traveller == Traveller::truck; }

inline const char* key_suffix(Direction direction) {
    return direction == Direction::forward ? ":forward" : ":backward";
}

// The transport modes that cover a traveller, most specific first. Plain `access` is not among them.
const std::vector<std::string>& mode_keys(Traveller traveller);

// Ordered so that the greater is the more permissive.
enum class Permission { unstated, denied, dismount, granted };

struct Access {
    Permission permission = Permission::unstated;
    bool from_mode_key = false;

    bool allows() const { return permission >= Permission::dismount; }
    bool allows_by_mode_key() const { return allows() && from_mode_key; }
};

Permission parse_permission(std::string_view value, Traveller traveller);

// What the most specific key with a known value says.
Access decide_access(const Tags& tags, Traveller traveller, Direction direction);

// Whether any key speaks of access or size limits, for any traveller.
bool has_access_related_key(const Tags& tags);

}  // namespace osmroute::checker
