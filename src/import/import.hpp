#pragma once

#include <osmroute/prepare.hpp>

#include <string>
#include <vector>

#include "store/map_writer.hpp"

namespace osmroute {

/// Writes the facts of the input files, keeping `profile_keys` beside the usual tags.
void import_roads(const PrepareOptions& options, std::vector<std::string> profile_keys, MapWriter& writer);

}  // namespace osmroute
