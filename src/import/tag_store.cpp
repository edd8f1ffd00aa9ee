#include "import/tag_store.hpp"

#include <osmium/osm/tag.hpp>

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace osmroute {
namespace {

constexpr auto kModeKeys = std::to_array<std::string_view>(
    {"access", "vehicle", "motor_vehicle", "motorcar", "hgv", "goods", "bicycle", "foot", "motorcycle", "moped", "psv",
     "bus", "taxi", "hov", "hazmat", "horse", "emergency", "wheelchair"});

constexpr auto kRuleKeys =
    std::to_array<std::string_view>({"highway",     "route",      "ferry",       "duration",        "service",
                                     "junction",    "oneway",     "cycleway",    "maxspeed",        "maxheight",
                                     "maxwidth",    "maxlength",  "maxweight",   "maxweightrating", "surface",
                                     "tracktype",   "smoothness", "sac_scale",   "motorroad",       "toll",
                                     "tunnel",      "bridge",     "area",        "impassable",      "lanes",
                                     "barrier",     "locked",     "kerb",        "crossing",        "direction",
                                     "type",        "except",     "restriction", "traffic_signals", "maxaxleload",
                                     "day_on",      "day_off",    "hour_on",     "hour_off",        "driving_side",
                                     "construction"});

std::string_view stem_of(std::string_view key) { return key.substr(0, key.find(':')); }

bool is_name_key(std::string_view key) {
    return key == "name" || key == "ref" || key == "junction:ref" || key == "junction:name" ||
           key == "name:pronunciation" || key == "footway" || key.starts_with("destination") ||
           key.starts_with("turn:lanes");
}

bool is_ascii(std::string_view text) {
    unsigned char any = 0;
    for (const char c : text) any |= static_cast<unsigned char>(c);
    return any < 0x80;
}

}  // namespace

std::uint32_t& TextPool::slot_for(std::string_view text) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = std::hash<std::string_view>()(text) & mask;
    while (slots_[slot] != 0 && (*this)[slots_[slot]] != text) slot = (slot + 1) & mask;
    return slots_[slot];
}

std::uint32_t TextPool::add(std::string_view text) {
    if (text.empty()) return 0;
    std::uint32_t& slot = slot_for(text);
    if (slot != 0) return slot;
    const auto number = checked_id<std::uint32_t>(offsets_.size() - 1, "sets of tags");
    slot = number;
    text_ += text;
    offsets_.push_back(text_.size());
    if (2 * offsets_.size() > slots_.size()) {
        slots_.assign(2 * slots_.size(), 0);
        for (std::uint32_t old = 1; old <= number; ++old) slot_for((*this)[old]) = old;
    }
    return number;
}

TagStore::TagStore(std::vector<std::string> profile_keys) : profile_keys_(std::move(profile_keys)) {
    rule_keys_.insert(kModeKeys.begin(), kModeKeys.end());
    rule_keys_.insert(kRuleKeys.begin(), kRuleKeys.end());
    for (const std::string& key : profile_keys_) rule_keys_.insert(stem_of(key));
}

std::uint32_t TagStore::add(const osmium::TagList& tags, TextPool& pool, const auto& is_kept) {
    scratch_.clear();
    for (const osmium::Tag& tag : tags) {
        const std::string_view key = tag.key();
        if (!is_kept(key)) continue;
        scratch_.append(key).push_back('\0');
        scratch_.append(trimmed(tag.value())).push_back('\0');
    }
    // PBF does not promise valid UTF-8, and everything that we write must be.
    return is_ascii(scratch_) ? pool.add(scratch_) : pool.add(valid_utf8(scratch_));
}

TagSetId TagStore::add_rules(const osmium::TagList& tags) {
    return TagSetId{add(tags, rules_, [&](std::string_view key) { return rule_keys_.contains(stem_of(key)); })};
}

TagSetId TagStore::add_node_rules(const osmium::TagList& tags) {
    if (!tags.has_tag("highway", "motorway_junction")) return add_rules(tags);
    const auto is_kept = [&](std::string_view key) { return key == "ref" || rule_keys_.contains(stem_of(key)); };
    return TagSetId{add(tags, rules_, is_kept)};
}

NameSetId TagStore::add_names(const osmium::TagList& tags) { return NameSetId{add(tags, names_, is_name_key)}; }

bool TagStore::interrupts_way(TagSetId node_tags) const {
    const Tags tags = (*this)[node_tags];
    if (!tags["barrier"].empty() || tags["highway"] == "traffic_signals" || tags["highway"] == "stop") return true;
    for (const Tag& tag : tags) {
        if (tag.key == "ref") continue;
        const std::string_view stem = stem_of(tag.key);
        const bool is_mode = std::ranges::find(kModeKeys, stem) != kModeKeys.end() ||
                             std::ranges::find(kRuleKeys, stem) == kRuleKeys.end();
        // A bus stop says bus=yes, which stops nobody.
        if ((is_mode && tag.value != "yes") || stem.starts_with("max") || stem == "locked") return true;
    }
    return false;
}

void TagStore::write(MapWriter& writer) const {
    writer.add(section::kTagOffsets, rules_.offsets());
    writer.add(section::kTagText, rules_.text());
    writer.add(section::kNameOffsets, names_.offsets());
    writer.add(section::kNameText, names_.text());
}

}  // namespace osmroute
