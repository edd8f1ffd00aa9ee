#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "store/facts.hpp"
#include "store/map_writer.hpp"
#include "store/tags.hpp"

namespace osmium {
class TagList;
}

namespace osmroute {

/// Gives each distinct text a number. The empty text is number 0.
class TextPool {
  public:
    std::uint32_t add(std::string_view text);
    std::string_view operator[](std::uint32_t number) const {
        return std::string_view(text_).substr(offsets_[number], offsets_[number + 1] - offsets_[number]);
    }

    [[nodiscard]] std::span<const std::uint64_t> offsets() const { return offsets_; }
    [[nodiscard]] std::string_view text() const { return text_; }

  private:
    std::uint32_t& slot_for(std::string_view text);

    std::string text_;
    std::vector<std::uint64_t> offsets_{0, 0};
    std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(1024);  // Open addressing; 0 is free.
};

/// Keeps the tags that matter, and each set of them once.
class TagStore {
  public:
    /// Keys that profiles name are kept beside the usual ones.
    explicit TagStore(std::vector<std::string> profile_keys);
    TagStore(const TagStore&) = delete;
    TagStore& operator=(const TagStore&) = delete;

    /// The tags that bear on routing.
    TagSetId add_rules(const osmium::TagList& tags);
    /// The same, with the number of a motorway's exit.
    TagSetId add_node_rules(const osmium::TagList& tags);
    /// The tags that only describe.
    NameSetId add_names(const osmium::TagList& tags);

    Tags operator[](TagSetId id) const { return Tags(rules_[raw(id)]); }

    /// Whether a node's tags can stop or delay anyone, so that an edge must end there.
    [[nodiscard]] bool interrupts_way(TagSetId node_tags) const;

    void write(MapWriter& writer) const;

  private:
    std::uint32_t add(const osmium::TagList& tags, TextPool& pool, const auto& is_kept);

    std::vector<std::string> profile_keys_;
    std::unordered_set<std::string_view> rule_keys_;  // Each stands for itself and for all that add ':' and more.
    TextPool rules_;
    TextPool names_;
    std::string scratch_;
};

}  // namespace osmroute
