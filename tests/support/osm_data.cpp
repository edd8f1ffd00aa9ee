#include "support/osm_data.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/text.hpp"
#include "geo/point.hpp"

namespace osmroute::test {
namespace {

// Unlike the program's own escaping, this lets control characters through.
std::string escaped(std::string_view text) {
    constexpr std::string_view kSpecial = "&<>\"\n\r\t";
    std::string xml;
    for (const char c : text) {
        xml += kSpecial.find(c) == std::string_view::npos ? std::string(1, c) : fmt::format("&#{};", int{c});
    }
    return xml;
}

std::string tags_xml(std::string_view tags) {
    std::string xml;
    for (const std::string_view tag : split(tags, '|')) {
        if (tag.empty()) continue;
        const std::size_t equals = tag.find('=');
        xml += fmt::format(R"(<tag k="{}" v="{}"/>)", escaped(tag.substr(0, equals)), escaped(tag.substr(equals + 1)));
    }
    constexpr std::string_view kBrokenBar = "¦";
    for (std::size_t at = 0; (at = xml.find(kBrokenBar, at)) != std::string::npos;)
        xml.replace(at, kBrokenBar.size(), "|");
    return xml;
}

}  // namespace

std::string OsmData::elements() const {
    std::string xml;
    for (const OsmNode& node : nodes) {
        xml += fmt::format("<node id='{}' lat='{:.7f}' lon='{:.7f}' {}>{}</node>\n", node.id, node.at.lat, node.at.lon,
                           node.attributes, tags_xml(node.tags));
    }
    for (const OsmWay& way : ways) {
        xml += fmt::format("<way id='{}' {}>", way.id, way.attributes);
        for (const std::int64_t node : way.nodes) xml += fmt::format("<nd ref='{}'/>", node);
        xml += tags_xml(way.tags) + "</way>\n";
    }
    for (const OsmRelation& relation : relations) {
        xml += fmt::format("<relation id='{}' {}>", relation.id, relation.attributes);
        for (const OsmMember& member : relation.members) {
            xml += fmt::format("<member type='{}' ref='{}' role='{}'/>", member.type, member.id, member.role);
        }
        xml += tags_xml(relation.tags) + "</relation>\n";
    }
    return xml;
}

std::string OsmData::xml() const { return osm_xml(elements()); }

std::string osm_xml(const std::string& elements) {
    return "<?xml version='1.0' encoding='UTF-8'?>\n<osm version='0.6'>\n" + elements + "</osm>\n";
}

Coordinate moved(Coordinate origin, double east, double north) {
    const double metres_per_lon = kMetresPerDegree * std::cos(origin.lat * kRadiansPerDegree);
    return {origin.lat + north / kMetresPerDegree, std::remainder(origin.lon + east / metres_per_lon, 360)};
}

}  // namespace osmroute::test
