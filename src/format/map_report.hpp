#pragma once

#include <osmroute/prepare.hpp>

#include <string>

/// What osm-prep tells of a map that it has read or written.
namespace osmroute {

std::string info_text(const MapInfo& info);

std::string update_text(const UpdateReport& report);

/// Empty if no row was skipped.
std::string skipped_speeds_text(const UpdateReport& report);

}  // namespace osmroute
