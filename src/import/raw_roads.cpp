#include "import/raw_roads.hpp"

#include <hwy/contrib/sort/vqsort.h>
#include <osmium/memory/buffer.hpp>
#include <osmium/osm.hpp>
#include <tbb/task_arena.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/parallel.hpp"

namespace osmroute {
namespace {

bool is_road(const osmium::TagList& tags) {
    return std::any_of(tags.begin(), tags.end(), [](const osmium::Tag& tag) {
        const std::string_view key = tag.key();
        return key == "highway" || (key == "route" && (tag.value() == std::string_view("ferry") ||
                                                       tag.value() == std::string_view("shuttle_train")));
    });
}

bool is_restriction(const osmium::TagList& tags) {
    const std::string_view type = tags.get_value_by_key("type", "");
    return type == "restriction" || type.starts_with("restriction:");
}

Point point_of(osmium::Location location) {
    return location.valid() ? Point{location.y(), location.x()} : RawRoads::kMissing;
}

/// The first place in `ids` that is not below `id`. Ids that are read one after another are mostly close together,
/// so the search spreads out from the last place.
std::size_t find_near(std::span<const OsmNodeId> ids, OsmNodeId id, std::size_t near) {
    std::size_t low = near;
    std::size_t high = near;
    for (std::size_t step = 1; low > 0 && ids[low - 1] >= id; step *= 8) {
        high = low;
        low -= std::min(step, low);
    }
    for (std::size_t step = 1; high < ids.size() && ids[high] < id; step *= 8) {
        low = high + 1;
        high = std::min(high + step, ids.size());
    }
    return static_cast<std::size_t>(std::lower_bound(ids.data() + low, ids.data() + high, id) - ids.data());
}

/// A history file lists the versions of an object in a row. XML has no flag that says so, and the versions that
/// differ may be ones that are never kept, such as a deletion.
class VersionWatch {
  public:
    bool is_another_version(const osmium::OSMObject& object) {
        const std::pair key(object.type(), object.id());
        const bool is_same_object = std::exchange(last_key_, key) == key;
        return std::exchange(last_version_, object.version()) != object.version() && is_same_object;
    }

  private:
    std::pair<osmium::item_type, osmium::object_id_type> last_key_{};
    osmium::object_version_type last_version_ = 0;
};

class RoadReader {
  public:
    RoadReader(std::span<const OsmFile> files, const PrepareOptions& options, TagStore& tags, ImportCounts& counts)
        : files_(files), options_(options), tags_(tags), counts_(counts) {}

    RawRoads read() && {
        read_pass("Reading ways", osmium::osm_entity_bits::way | osmium::osm_entity_bits::relation, true,
                  [&](const osmium::OSMObject& object, std::uint32_t file) {
                      if (object.type() == osmium::item_type::way) {
                          add_way(static_cast<const osmium::Way&>(object), file);
                      } else {
                          add_relation(static_cast<const osmium::Relation&>(object), file);
                      }
                  });
        // Of copies in one version, the longest way is the one that no extract has clipped.
        keep_newest(roads_.ways,
                    [](const RawWay& way) { return std::tuple(way.way.osm_id, way.version, way.node_count); });
        keep_newest(roads_.restrictions, [](const RawRestriction& relation) {
            const std::size_t members = relation.from.size() + relation.via_nodes.size() + relation.via_ways.size();
            return std::tuple(relation.osm_id, relation.version, members + relation.to.size());
        });
        checked_id<WayId>(roads_.ways.size(), "ways");
        rank_nodes();

        if (files_.size() > 1) node_versions_.resize(roads_.points.size());
        read_pass("Reading nodes", osmium::osm_entity_bits::node, files_.size() > 1,
                  [&](const osmium::OSMObject& node, std::uint32_t /*file*/) {
                      add_node(static_cast<const osmium::Node&>(node));
                  });
        std::ranges::reverse(roads_.node_tags);
        std::ranges::stable_sort(roads_.node_tags, {}, &NodeTags::node);
        const auto is_same_node = [](const NodeTags& a, const NodeTags& b) { return a.node == b.node; };
        roads_.node_tags.erase(std::unique(roads_.node_tags.begin(), roads_.node_tags.end(), is_same_node),
                               roads_.node_tags.end());
        counts_.missing_nodes = static_cast<std::uint64_t>(std::ranges::count(roads_.points, RawRoads::kMissing));
        return std::move(roads_);
    }

  private:
    void read_pass(std::string_view stage, osmium::osm_entity_bits::type kinds, bool needs_versions, const auto& add) {
        const auto threads = static_cast<unsigned>(tbb::this_task_arena::max_concurrency());
        for (std::uint32_t file = 0; file < files_.size(); ++file) {
            VersionWatch versions;
            files_[file].read({kinds, needs_versions, threads}, [&](const osmium::memory::Buffer& block, double done) {
                for (const osmium::OSMObject& object : block.select<osmium::OSMObject>()) {
                    if (versions.is_another_version(object)) files_[file].refuse_as_history();
                    if (files_[file].exists(object)) add(object, file);
                }
                if (options_.progress) options_.progress(stage, (file + done) / static_cast<double>(files_.size()));
            });
        }
    }

    void add_way(const osmium::Way& way, std::uint32_t file) {
        if (!is_road(way.tags())) {
            ++counts_.other_ways;
            return;
        }
        roads_.ways.push_back({{OsmWayId{way.id()}, tags_.add_rules(way.tags()), tags_.add_names(way.tags())},
                               way_node_ids_.size(),
                               static_cast<std::uint32_t>(way.nodes().size()),
                               way.version(),
                               file});
        for (const osmium::NodeRef& node : way.nodes()) {
            if (node.location().valid()) {
                points_on_ways_.resize(way_node_ids_.size(), RawRoads::kMissing);
                points_on_ways_.push_back(point_of(node.location()));
            }
            way_node_ids_.push_back(OsmNodeId{node.ref()});
        }
    }

    void add_relation(const osmium::Relation& relation, std::uint32_t file) {
        if (!is_restriction(relation.tags())) return;
        RawRestriction raw{OsmRelationId{relation.id()}, tags_.add_rules(relation.tags()), relation.version(), file};
        for (const osmium::RelationMember& member : relation.members()) {
            const std::string_view role = member.role();
            if (role != "from" && role != "via" && role != "to") continue;
            if (member.type() == osmium::item_type::way) {
                (role == "from" ? raw.from : (role == "to" ? raw.to : raw.via_ways)).push_back(OsmWayId{member.ref()});
            } else if (member.type() == osmium::item_type::node && role == "via") {
                raw.via_nodes.push_back(OsmNodeId{member.ref()});
            } else {
                raw.has_member_of_wrong_kind = true;
            }
        }
        roads_.restrictions.push_back(std::move(raw));
    }

    /// Sorts by `rank`, which starts with the id and the version, and keeps the last of each id.
    void keep_newest(auto& objects, const auto& rank) {
        if (!std::ranges::is_sorted(objects, {}, rank)) std::ranges::stable_sort(objects, {}, rank);
        auto kept = objects.begin();
        for (auto object = objects.begin(); object != objects.end(); ++object) {
            const auto newer = object + 1;
            if (newer != objects.end() && std::get<0>(rank(*newer)) == std::get<0>(rank(*object))) {
                if (newer->file == object->file && newer->version != object->version) {
                    files_[object->file].refuse_as_history();
                }
                ++counts_.repeated_objects;
                continue;
            }
            if (kept != object) *kept = std::move(*object);
            ++kept;
        }
        objects.erase(kept, objects.end());
    }

    void rank_nodes() {
        std::vector<OsmNodeId>& ids = roads_.node_ids;
        ids = way_node_ids_;
        hwy::Sorter()(reinterpret_cast<std::int64_t*>(ids.data()), ids.size(), hwy::SortAscending());
        ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
        checked_id<NodeRank>(ids.size(), "nodes on roads");

        roads_.way_nodes.resize(way_node_ids_.size());
        // A far id is first looked up in a sample, which stays in the cache however large the map is.
        constexpr std::size_t kSampleStep = 128;
        std::vector<OsmNodeId> sample;
        for (std::size_t i = kSampleStep; i < ids.size(); i += kSampleStep) sample.push_back(ids[i]);
        const auto place_near = [&](OsmNodeId id, std::size_t last) {
            const std::size_t block = last / kSampleStep;
            const bool is_near =
                (block == 0 || sample[block - 1] <= id) && (block == sample.size() || id < sample[block]);
            return is_near
                       ? last
                       : kSampleStep * static_cast<std::size_t>(std::ranges::upper_bound(sample, id) - sample.begin());
        };
        constexpr std::size_t kRun = 1 << 14;
        const auto rank_run = [&](std::size_t run) {
            std::size_t rank = 0;
            for (std::size_t i = run * kRun; i < std::min((run + 1) * kRun, way_node_ids_.size()); ++i) {
                rank = find_near(ids, way_node_ids_[i], place_near(way_node_ids_[i], rank));
                roads_.way_nodes[i] = static_cast<NodeRank>(rank);
            }
        };
        for_each_in_parallel(way_node_ids_.size() / kRun + 1, rank_run, 1);
        release(way_node_ids_);
        ids.shrink_to_fit();

        roads_.points.assign(ids.size(), RawRoads::kMissing);
        for (std::size_t i = 0; i < points_on_ways_.size(); ++i) {
            if (points_on_ways_[i] != RawRoads::kMissing) roads_.points[roads_.way_nodes[i]] = points_on_ways_[i];
        }
        release(points_on_ways_);
    }

    void add_node(const osmium::Node& node) {
        last_place_ = find_near(roads_.node_ids, OsmNodeId{node.id()}, last_place_);
        const auto rank = static_cast<NodeRank>(last_place_);
        if (last_place_ == roads_.node_ids.size() || roads_.node_ids[rank] != OsmNodeId{node.id()}) return;
        bool replaces_older = false;
        if (!node_versions_.empty()) {
            if (node.version() < node_versions_[rank]) return;
            replaces_older = node_versions_[rank] != 0 && node.version() > node_versions_[rank];
            node_versions_[rank] = node.version();
        }
        roads_.points[rank] = point_of(node.location());
        if (!node.tags().empty() || replaces_older) {
            const TagSetId tags = tags_.add_node_rules(node.tags());
            if (tags != TagSetId{} || replaces_older) roads_.node_tags.push_back({rank, tags});
        }
    }

    std::span<const OsmFile> files_;
    const PrepareOptions& options_;
    TagStore& tags_;
    ImportCounts& counts_;
    RawRoads roads_;
    std::vector<OsmNodeId> way_node_ids_;
    std::vector<Point> points_on_ways_;  // Beside `way_node_ids_`, from files that put locations on ways.
    IdVector<NodeRank, std::uint32_t> node_versions_;
    std::size_t last_place_ = 0;
};

}  // namespace

RawRoads read_roads(std::span<const OsmFile> files, const PrepareOptions& options, TagStore& tags,
                    ImportCounts& counts) {
    return RoadReader(files, options, tags, counts).read();
}

}  // namespace osmroute
