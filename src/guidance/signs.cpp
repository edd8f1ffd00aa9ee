#include "guidance/signs.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace osmroute {
namespace {

/// OSM's "a;b" with another separator.
std::string relisted(std::string_view list, std::string_view separator) {
    std::string out;
    while (!list.empty()) {
        const std::string_view item = trimmed(take_part(list, ';'));
        if (!item.empty()) out.append(out.empty() ? "" : separator).append(item);
    }
    return out;
}

/// Mappers differ in capitals and spaces along one road.
bool reads_the_same(std::string_view first, std::string_view second) {
    const auto take_letter = [](std::string_view& text) {
        text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
        if (text.empty()) return '\0';
        const char letter = text.front();
        text.remove_prefix(1);
        return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    };
    if (first == second) return true;
    while (!first.empty() || !second.empty()) {
        if (take_letter(first) != take_letter(second)) return false;
    }
    return true;
}

bool share_an_item(std::string_view first, std::string_view second) {
    while (!first.empty()) {
        const std::string_view item = take_part(first, ';');
        for (std::string_view rest = second; !rest.empty();) {
            if (reads_the_same(take_part(rest, ';'), item)) return true;
        }
    }
    return false;
}

}  // namespace

RoadName::RoadName(const Network& network, NameSetId names) {
    for (const Tag& tag : network.name_sets[names]) {
        if (tag.key == "name") name = tag.value;
        if (tag.key == "ref") ref = tag.value;
    }
}

bool RoadName::is_same_road(const RoadName& other) const {
    return (!name.empty() && reads_the_same(name, other.name)) || shares_ref(other);
}

bool RoadName::shares_ref(const RoadName& other) const { return share_an_item(ref, other.ref); }

bool RoadName::is_news_after(const RoadName& before) const {
    if (!name.empty() && !reads_the_same(name, before.name)) return true;
    if (ref.empty() || shares_ref(before)) return false;
    return name.empty() || !before.ref.empty();
}

std::string_view directed_value(Tags tags, std::string_view key, Direction direction) {
    const bool is_forward = direction == Direction::forward;
    std::string_view plain;
    for (const Tag& tag : tags) {
        if (!tag.key.starts_with(key)) continue;
        const std::string_view suffix = tag.key.substr(key.size());
        if (suffix == (is_forward ? ":forward" : ":backward")) return tag.value;
        if (suffix.empty() && is_forward) plain = tag.value;
    }
    return plain;
}

void name_step(const Network& network, DirectedEdge edge, Step& step) {
    for (const Tag& tag : network.names(edge_of(edge))) {
        if (tag.key == "name") step.name = tag.value;
        if (tag.key == "ref") step.ref = relisted(tag.value, "; ");
        if (tag.key == "name:pronunciation") step.pronunciation = tag.value;
        if (tag.key == "footway") step.footway = tag.value;
    }
    step.road_class = network.tags(edge_of(edge))["highway"];
}

std::string destinations_of(const Network& network, DirectedEdge edge) {
    const auto value = [&](std::string_view key) {
        return relisted(directed_value(network.names(edge_of(edge)), key, direction_of(edge)), ", ");
    };
    std::string places = value("destination");
    if (places.empty()) places = value("destination:street");
    const std::string refs = value("destination:ref");
    return refs.empty() || places.empty() ? refs + places : refs + ": " + places;
}

std::string exits_of(const Network& network, DirectedEdge ramp) {
    const std::string_view own = network.names(edge_of(ramp))["junction:ref"];
    if (!own.empty() || !network.traits(edge_of(ramp)).is_link) return relisted(own, "; ");
    return relisted(network.tag_sets[network.junction_tags[network.tail(ramp)]]["ref"], "; ");
}

}  // namespace osmroute
