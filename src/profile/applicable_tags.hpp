#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "profile/profile.hpp"
#include "store/facts.hpp"
#include "store/tags.hpp"

namespace osmroute {

/// From open to closed. Routes enter a less open road only where they must.
enum class Access : std::uint8_t { open, destination, restricted, closed };

/// A tag of the form `subject[:mode][:direction][:conditional]`, where the subject `access` may be left out.
struct ApplicableTag {
    Tag tag;
    std::string_view subject;
    std::optional<Direction> direction{};
    bool names_mode = false;
    bool is_conditional = false;
    std::size_t specificity = 0;
};

struct AccessRule {
    Access access = Access::open;
    bool names_mode = false;  // As opposed to plain `access`.
    bool must_dismount = false;
};

/// The tags of one object that speak of one gait, most specific first.
class ApplicableTags {
  public:
    ApplicableTags(Tags tags, const Gait& gait);

    /// What `read` makes of the most specific tag on the subject that it can read, conditional tags aside.
    template <class Read>
    auto first(std::string_view subject, std::optional<Direction> direction, Read read) const {
        for (const ApplicableTag& tag : tags_) {
            if (tag.subject != subject || tag.is_conditional || (tag.direction && tag.direction != direction)) continue;
            if (auto result = read(tag)) return result;
        }
        return decltype(read(tags_.front())){};
    }

    [[nodiscard]] std::optional<AccessRule> access(std::optional<Direction> direction) const;
    [[nodiscard]] bool admits(const VehicleSize& vehicle, std::optional<Direction> direction) const;

    /// The conditional tags that can change a route of this profile in this direction.
    [[nodiscard]] std::vector<Tag> conditionals(const Profile& profile, std::optional<Direction> direction) const;

    /// Whether a one-way or a turn restriction binds: plain ones speak of vehicles only.
    [[nodiscard]] bool binds(const ApplicableTag& tag) const { return tag.names_mode || is_vehicle_; }

  private:
    std::vector<ApplicableTag> tags_;
    bool is_vehicle_;
};

inline bool matches(const TagRule& rule, Tags tags) { return tags[rule.key] == rule.value; }

}  // namespace osmroute
