#pragma once

#include <osmroute/route.hpp>

#include <cmath>
#include <cstddef>

namespace osmroute {

/// What to do at one junction.
struct Turn {
    ManeuverType type;
    Modifier modifier;
};

/// A step before it has its words. Its places are numbers of a walk's pieces.
struct Maneuver {
    ManeuverType type = ManeuverType::turn;
    Modifier modifier = Modifier::straight;
    std::size_t piece = 0;  // It is made at the start of this piece.
    std::size_t road = 0;   // It leads onto this one, which is a later one where several were joined.
    double metres = 0;      // From the start of the walk.
    int exit = 0;
    bool changes_mode = false;
};

/// The largest changes of bearing, in degrees, that count as straight on, as slight, and as an ordinary turn.
inline constexpr double kStraight = 20;
inline constexpr double kSlight = 40;
inline constexpr double kOrdinary = 120;
/// No one takes a road that turns by this much for the way ahead.
inline constexpr double kClearlyAside = 60;

inline Modifier modifier_of(double degrees) {
    const double size = std::abs(degrees);
    if (size <= kStraight) return Modifier::straight;
    if (size <= kSlight) return degrees > 0 ? Modifier::slight_right : Modifier::slight_left;
    if (size <= kOrdinary) return degrees > 0 ? Modifier::right : Modifier::left;
    return degrees > 0 ? Modifier::sharp_right : Modifier::sharp_left;
}

inline bool is_to_right(Modifier modifier) { return modifier > Modifier::uturn && modifier < Modifier::straight; }
inline bool is_to_left(Modifier modifier) { return modifier > Modifier::straight; }
inline bool is_ahead(Modifier modifier) {
    return modifier >= Modifier::slight_right && modifier <= Modifier::slight_left;
}

}  // namespace osmroute
