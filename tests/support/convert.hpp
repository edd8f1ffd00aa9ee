#pragma once

#include <filesystem>
#include <string>

#include "support/osm_data.hpp"

namespace osmroute::test {

/// Writes the data in one of libosmium's formats, such as "osm.gz" or "pbf,pbf_compression=lz4". With
/// "locations_on_ways=true" the nodes without tags are left out, as osmium-tool leaves them out.
void write_osm(const OsmData& data, const std::filesystem::path& path, const std::string& format);

}  // namespace osmroute::test
