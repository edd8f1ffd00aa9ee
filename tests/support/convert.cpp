#include "support/convert.hpp"

#include <osmium/io/bzip2_compression.hpp>
#include <osmium/io/gzip_compression.hpp>
#include <osmium/io/pbf_output.hpp>
#include <osmium/io/writer.hpp>
#include <osmium/io/xml_input.hpp>
#include <osmium/io/xml_output.hpp>

#include <map>

namespace osmroute::test {

void write_osm(const OsmData& data, const std::filesystem::path& path, const std::string& format) {
    const std::string xml = data.xml();
    const osmium::io::File target(path.string(), format);
    const bool has_locations_on_ways = target.is_true("locations_on_ways");
    osmium::thread::Pool pool(1);
    osmium::io::Reader reader(osmium::io::File(xml.data(), xml.size(), "osm"), pool);
    osmium::io::Writer writer(target, pool, osmium::io::overwrite::allow);
    std::map<osmium::object_id_type, osmium::Location> locations;
    while (osmium::memory::Buffer block = reader.read()) {
        for (const osmium::Node& node : block.select<osmium::Node>()) locations[node.id()] = node.location();
        for (osmium::Way& way : block.select<osmium::Way>()) {
            for (osmium::NodeRef& node : way.nodes()) node.set_location(locations[node.ref()]);
        }
        for (const osmium::OSMObject& object : block.select<osmium::OSMObject>()) {
            if (!has_locations_on_ways || !object.tags().empty()) writer(object);
        }
    }
    writer.close();
    reader.close();
}

}  // namespace osmroute::test
