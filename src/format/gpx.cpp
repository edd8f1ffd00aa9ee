#include "format/gpx.hpp"

#include <fmt/core.h>

#include "format/numbers.hpp"
#include "format/route_parts.hpp"
#include "format/xml.hpp"

namespace osmroute {
namespace {

std::string position(Coordinate at) {
    // GPX has longitudes from -180 up to, but not including, 180.
    return fmt::format(R"(lat="{}" lon="{}")", decimal(at.lat, 7), decimal(at.lon == 180 ? -180 : at.lon, 7));
}

}  // namespace

std::string gpx(std::span<const Waypoint> waypoints, std::span<const Route> routes) {
    std::string out = R"(<?xml version="1.0" encoding="UTF-8"?>
<gpx version="1.1" creator="osmroute" xmlns="http://www.topografix.com/GPX/1/1">
  <metadata>
    <copyright author="OpenStreetMap contributors"><license>https://www.openstreetmap.org/copyright</license></copyright>
  </metadata>
)";
    for (const Waypoint& waypoint : waypoints) {
        out +=
            fmt::format("  <wpt {}><name>{}</name></wpt>\n", position(waypoint.location), xml_escaped(waypoint.name));
    }
    for (const Route& route : routes) {
        out += fmt::format("  <trk>\n    <name>{}</name>\n", spoken_cost(route.cost));
        std::string notices;
        for (const Notice& notice : route.notices) notices += (notices.empty() ? "" : " ") + notice.text;
        if (!notices.empty()) out += fmt::format("    <desc>{}</desc>\n", xml_escaped(notices));
        out += "    <trkseg>\n";
        for (const Coordinate at : line_through(route)) out += fmt::format("      <trkpt {}/>\n", position(at));
        out += "    </trkseg>\n  </trk>\n";
    }
    return out + "</gpx>\n";
}

}  // namespace osmroute
