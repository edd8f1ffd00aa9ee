#pragma once

#include <osmroute/isochrone.hpp>
#include <osmroute/route.hpp>
#include <osmroute/table.hpp>

#include <array>
#include <cstddef>
#include <string_view>

/// The names of enumerators, as the outputs spell them and the inputs read them.
namespace osmroute {

template <class Enum>
struct Words;

template <>
struct Words<Algorithm> {
    static constexpr auto kAll = std::to_array<std::string_view>({"auto", "astar", "dijkstra", "index"});
};

template <>
struct Words<Heuristic> {
    static constexpr auto kAll =
        std::to_array<std::string_view>({"great-circle", "euclidean", "manhattan", "diagonal"});
};

template <>
struct Words<PairStatus> {
    static constexpr auto kAll = std::to_array<std::string_view>({"ok", "no_route", "no_road", "bad_row"});
};

template <>
struct Words<IsochroneRequest::Unit> {
    static constexpr auto kAll = std::to_array<std::string_view>({"minutes", "kilometres"});
};

template <>
struct Words<RoadKind> {
    static constexpr auto kAll = std::to_array<std::string_view>({"toll", "motorway", "ferry", "tunnel", "unpaved"});
};

template <>
struct Words<SearchDirection> {
    static constexpr auto kAll = std::to_array<std::string_view>({"forward", "backward"});
};

template <>
struct Words<TravelMode> {
    static constexpr auto kAll =
        std::to_array<std::string_view>({"driving", "cycling", "walking", "pushing bike", "ferry"});
};

template <>
struct Words<ManeuverType> {
    static constexpr auto kAll = std::to_array<std::string_view>(
        {"depart", "turn", "new name", "notification", "arrive", "continue", "end of road", "fork", "merge", "on ramp",
         "off ramp", "roundabout", "rotary", "roundabout turn", "exit roundabout", "exit rotary"});
};

template <>
struct Words<Modifier> {
    static constexpr auto kAll = std::to_array<std::string_view>(
        {"uturn", "sharp right", "right", "slight right", "straight", "slight left", "left", "sharp left"});
};

template <class Enum>
constexpr std::string_view word_for(Enum value) {
    return Words<Enum>::kAll[static_cast<std::size_t>(value)];
}

}  // namespace osmroute
