#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "profile/condition.hpp"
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

/// The largest vehicle that may pass, in centimetres and tens of kilograms.
struct SizeLimits {
    static constexpr std::uint16_t kNone = 0xFFFF;

    std::array<std::uint16_t, 4> most{kNone, kNone, kNone, kNone};

    [[nodiscard]] bool admit(const VehicleSize& vehicle) const {
        // Converted units round, and a vehicle exactly at the limit may pass.
        const auto fits = [&](double size, std::size_t kind) { return 100 * size < most[kind] + 0.5; };
        return fits(vehicle.height, 0) && fits(vehicle.width, 1) && fits(vehicle.length, 2) && fits(vehicle.weight, 3);
    }
};

/// The tags of one object that speak of one gait, most specific first.
class ApplicableTags {
  public:
    /// A conditional tag whose condition holds counts as a plain one, and comes before the plain one with its key.
    ApplicableTags(Tags tags, const Gait& gait, const Circumstances& circumstances = {});

    /// Of the conditional tags, those that can be read.
    [[nodiscard]] std::size_t clause_count() const { return clause_count_; }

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
    [[nodiscard]] SizeLimits limits(std::optional<Direction> direction) const;

    /// The conditional tags that can change a route of this profile in this direction.
    [[nodiscard]] std::vector<Tag> conditionals(const Profile& profile, std::optional<Direction> direction) const;

    /// Whether a one-way or a turn restriction binds: plain ones speak of vehicles only.
    [[nodiscard]] bool binds(const ApplicableTag& tag) const { return tag.names_mode || is_vehicle_; }

  private:
    void resolve(ApplicableTag conditional, const Circumstances& circumstances);

    std::vector<ApplicableTag> tags_;
    std::size_t clause_count_ = 0;
    bool is_vehicle_;
};

inline bool matches(const TagRule& rule, Tags tags) { return tags[rule.key] == rule.value; }

}  // namespace osmroute
