#include "checker/raw_map.hpp"

#ifndef OSMIUM_WITH_LZ4
#define OSMIUM_WITH_LZ4
#endif

#include <osmium/handler.hpp>
#include <osmium/io/bzip2_compression.hpp>
#include <osmium/io/gzip_compression.hpp>
#include <osmium/io/pbf_input.hpp>
#include <osmium/io/xml_input.hpp>
#include <osmium/visitor.hpp>

#include <cctype>
#include <utility>

namespace osmroute::checker {
namespace {

constexpr std::int32_t antimeridian_x = 1'800'000'000;

Tags tags_of(const osmium::OSMObject& object) {
    Tags tags;
    for (const osmium::Tag& tag : object.tags()) tags.emplace(tag.key(), tag.value());
    return tags;
}

// Libosmium only recognises lower-case suffixes.
std::string format_of(const std::filesystem::path& osm_file) {
    std::string suffix = osm_file.extension().string();
    for (char& letter : suffix) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    if (suffix == ".pbf") return "pbf";
    return is_one_of(suffix, {".gz", ".bz2"}) ? "osm" + suffix : "osm";
}

class Collector : public osmium::handler::Handler {
  public:
    void node(const osmium::Node& node) {
        if (!is_newest(node_versions_, node)) return;
        map_.nodes.erase(node.id());
        map_.node_tags.erase(node.id());
        if (!node.visible()) return;
        add_location(node.id(), node.location());
        if (!node.tags().empty()) map_.node_tags[node.id()] = tags_of(node);
    }

    void way(const osmium::Way& way) {
        if (!is_newest(way_versions_, way)) return;
        map_.ways.erase(way.id());
        if (!way.visible() || !(way.tags().has_key("highway") || way.tags().has_tag("route", "ferry"))) return;
        RawWay& raw = map_.ways[way.id()];
        raw.tags = tags_of(way);
        for (const osmium::NodeRef& node : way.nodes()) {
            raw.nodes.push_back(node.ref());
            add_location(node.ref(), node.location());  // Files with locations on ways omit untagged nodes.
        }
    }

    void relation(const osmium::Relation& relation) {
        if (!is_newest(relation_versions_, relation)) return;
        map_.restrictions.erase(relation.id());
        const std::string_view type = relation.tags().get_value_by_key("type", "");
        if (!relation.visible() || !(type == "restriction" || type.starts_with("restriction:"))) return;
        RawRestriction& raw = map_.restrictions[relation.id()];
        raw.tags = tags_of(relation);
        for (const osmium::RelationMember& member : relation.members()) {
            const std::string_view role = member.role();
            if (!is_one_of(role, {"from", "via", "to"})) continue;
            if (member.type() == osmium::item_type::way) {
                (role == "from" ? raw.from_ways : role == "via" ? raw.via_ways : raw.to_ways).push_back(member.ref());
            } else if (member.type() == osmium::item_type::node && role == "via") {
                raw.via_nodes.push_back(member.ref());
            } else {
                raw.has_member_of_wrong_type = true;
            }
        }
    }

    RawMap finish() && {
        join_across_antimeridian();
        for (auto& [id, way] : map_.ways) {
            for (OsmId& node : way.nodes) node = resolve_alias(map_.node_aliases, node);
            way.nodes.erase(std::unique(way.nodes.begin(), way.nodes.end()), way.nodes.end());
        }
        for (auto& [id, restriction] : map_.restrictions) {
            for (OsmId& node : restriction.via_nodes) node = resolve_alias(map_.node_aliases, node);
        }
        return std::move(map_);
    }

  private:
    using Versions = std::unordered_map<OsmId, osmium::object_version_type>;

    struct AntimeridianPlace {
        std::vector<OsmId> nodes;
        bool has_east = false;
        bool has_west = false;
    };

    // Merged extracts can hold an object twice.
    static bool is_newest(Versions& versions, const osmium::OSMObject& object) {
        auto& newest = versions[object.id()];
        newest = std::max(newest, object.version());
        return newest == object.version();
    }

    void add_location(OsmId node, osmium::Location location) {
        if (!location.valid()) return;
        map_.nodes.insert(node);
        if (location.x() != antimeridian_x && location.x() != -antimeridian_x) return;
        AntimeridianPlace& place = antimeridian_by_latitude_[location.y()];
        place.nodes.push_back(node);
        (location.x() > 0 ? place.has_east : place.has_west) = true;
    }

    void join_across_antimeridian() {
        for (const auto& [latitude, place] : antimeridian_by_latitude_) {
            if (!place.has_east || !place.has_west) continue;
            const OsmId kept = place.nodes.front();
            for (const OsmId twin : place.nodes) {
                if (twin == kept) continue;
                map_.node_aliases[twin] = kept;
                if (auto twin_tags = map_.node_tags.extract(twin)) map_.node_tags[kept].merge(twin_tags.mapped());
            }
        }
    }

    RawMap map_;
    Versions node_versions_;
    Versions way_versions_;
    Versions relation_versions_;
    std::map<std::int32_t, AntimeridianPlace> antimeridian_by_latitude_;
};

}  // namespace

RawMap load_raw_map(const std::filesystem::path& osm_file) {
    osmium::io::Reader reader{osmium::io::File{std::filesystem::absolute(osm_file).string(), format_of(osm_file)}};
    Collector collector;
    osmium::apply(reader, collector);
    reader.close();
    return std::move(collector).finish();
}

}  // namespace osmroute::checker
