#include "import/import.hpp"

#include "import/cut_ways.hpp"
#include "import/raw_roads.hpp"
#include "import/write_edges.hpp"
#include "import/write_restrictions.hpp"

namespace osmroute {

void import_roads(const PrepareOptions& options, std::vector<std::string> profile_keys, MapWriter& writer) {
    const std::vector<OsmFile> files(options.inputs.begin(), options.inputs.end());
    ImportCounts counts;
    TagStore tags(std::move(profile_keys));
    RawRoads roads = read_roads(files, options, tags, counts);

    if (options.progress) options.progress("Building the roads", 0);
    const std::vector<Stretch> stretches = cut_ways(roads, tags, counts);
    if (roads.ways.empty()) {
        files.front().refuse(
            "has no roads (ways tagged highway or route=ferry); use an extract that includes them, "
            "and check that the download finished");
    }
    if (stretches.empty()) {
        files.front().refuse("has no roads with their nodes; export the ways together with the nodes that they use");
    }
    tags.write(writer);
    const std::vector<EdgeId> edge_ids = write_edges(roads, stretches, writer);
    write_restrictions(roads, tags, stretches, edge_ids, writer, counts);
    writer.add_value(section::kImportCounts, counts);
}

}  // namespace osmroute
