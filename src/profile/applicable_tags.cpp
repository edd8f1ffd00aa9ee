#include "profile/applicable_tags.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "profile/tag_values.hpp"

namespace osmroute {
namespace {

struct AccessValue {
    std::string_view value;
    Access access;
};

constexpr auto kAccessValues = std::to_array<AccessValue>({
    {"yes", Access::open},
    {"permissive", Access::open},
    {"designated", Access::open},
    {"official", Access::open},
    {"public", Access::open},
    {"discouraged", Access::open},
    {"optional_sidepath", Access::open},
    {"dismount", Access::open},
    {"destination", Access::destination},
    {"delivery", Access::destination},
    {"customers", Access::destination},
    {"customer", Access::destination},
    {"residents", Access::destination},
    {"use_sidepath", Access::destination},
    {"private", Access::restricted},
    {"permit", Access::restricted},
    {"no", Access::closed},
    {"agricultural", Access::closed},
    {"forestry", Access::closed},
    {"emergency", Access::closed},
    {"military", Access::closed},
    {"restricted", Access::closed},
    {"psv", Access::closed},
    {"bus", Access::closed},
    {"taxi", Access::closed},
});

std::optional<AccessRule> read_access(const ApplicableTag& tag) {
    std::optional<AccessRule> rule;
    const std::string lower = lower_case(tag.tag.value);
    for (const std::string_view part : split(lower, ';')) {
        const auto* known = std::ranges::find(kAccessValues, part, &AccessValue::value);
        if (known != kAccessValues.end() && (!rule || known->access < rule->access)) {
            rule = {known->access, tag.names_mode, part == "dismount"};
        }
    }
    return rule;
}

std::optional<ApplicableTag> take_apart(const Tag& tag, const Gait& gait) {
    const std::vector<std::string_view> parts = split(tag.key, ':');
    const bool starts_with_mode = gait.has_mode(parts.front());
    ApplicableTag result{.tag = tag, .subject = starts_with_mode ? "access" : parts.front()};
    for (const std::string_view part : std::span(parts).subspan(starts_with_mode ? 0 : 1)) {
        if (const auto mode = std::ranges::find(gait.modes, part); mode != gait.modes.end()) {
            result.names_mode = true;
            result.specificity += 4 * static_cast<std::size_t>(gait.modes.end() - mode);
        } else if (part == "forward" || part == "backward") {
            result.direction = part == "forward" ? Direction::forward : Direction::backward;
            result.specificity += 2;
        } else if (part == "conditional") {
            result.is_conditional = true;
        } else if (part == "physical") {
            // A limit of its own, which holds beside the signed one.
            result.subject = tag.key.substr(0, static_cast<std::size_t>(part.end() - tag.key.begin()));
        } else {
            return std::nullopt;
        }
    }
    return result;
}

struct SizeLimit {
    std::string_view subject;
    double VehicleSize::*size;
    std::optional<double> (*parse)(std::string_view);
};

constexpr auto kSizeLimits = std::to_array<SizeLimit>({
    {"maxheight", &VehicleSize::height, parse_metres},
    {"maxheight:physical", &VehicleSize::height, parse_metres},
    {"maxwidth", &VehicleSize::width, parse_metres},
    {"maxwidth:physical", &VehicleSize::width, parse_metres},
    {"maxlength", &VehicleSize::length, parse_metres},
    {"maxweight", &VehicleSize::weight, parse_tonnes},
    {"maxweightrating", &VehicleSize::weight, parse_tonnes},
});

}  // namespace

ApplicableTags::ApplicableTags(Tags tags, const Gait& gait, const Circumstances& circumstances)
    : is_vehicle_(gait.has_mode("vehicle")) {
    for (const Tag& tag : tags) {
        const std::optional<ApplicableTag> applicable = take_apart(tag, gait);
        if (!applicable) continue;
        tags_.push_back(*applicable);
        if (applicable->is_conditional) resolve(*applicable, circumstances);
    }
    std::ranges::sort(tags_, [](const ApplicableTag& a, const ApplicableTag& b) {
        return a.specificity != b.specificity ? a.specificity > b.specificity : a.tag.key < b.tag.key;
    });
}

// Of several clauses that hold, the last decides.
void ApplicableTags::resolve(ApplicableTag conditional, const Circumstances& circumstances) {
    for (const Clause& clause : clauses_of(conditional.tag.value)) {
        const std::optional<bool> verdict = holds(clause.condition, circumstances);
        if (!verdict) continue;
        const std::size_t number = clause_count_++;
        if (circumstances.supposed ? number >= 32 || (*circumstances.supposed >> number & 1) == 0 : !*verdict) continue;
        conditional.tag.value = clause.value;
        conditional.is_conditional = false;
    }
    ++conditional.specificity;
    if (!conditional.is_conditional) tags_.push_back(conditional);
}

std::optional<AccessRule> ApplicableTags::access(std::optional<Direction> direction) const {
    return first("access", direction, read_access);
}

SizeLimits ApplicableTags::limits(std::optional<Direction> direction) const {
    constexpr std::array kSizes{&VehicleSize::height, &VehicleSize::width, &VehicleSize::length, &VehicleSize::weight};
    SizeLimits limits;
    for (const SizeLimit& limit : kSizeLimits) {
        const auto most =
            first(limit.subject, direction, [&](const ApplicableTag& tag) { return limit.parse(tag.tag.value); });
        std::uint16_t& least =
            limits.most[static_cast<std::size_t>(std::ranges::find(kSizes, limit.size) - kSizes.begin())];
        if (most) least = static_cast<std::uint16_t>(std::min<double>(least, *most * 100 + 0.5));
    }
    return limits;
}

std::vector<Tag> ApplicableTags::conditionals(const Profile& profile, std::optional<Direction> direction) const {
    std::vector<Tag> found;
    for (const ApplicableTag& tag : tags_) {
        if (!tag.is_conditional || (tag.direction && tag.direction != direction)) continue;
        const auto* limit = std::ranges::find(kSizeLimits, tag.subject, &SizeLimit::subject);
        if (tag.subject == "access" || ((tag.subject == "oneway" || tag.subject == "restriction") && binds(tag)) ||
            (tag.subject == "maxspeed" && profile.travel == Travel::driving) ||
            (limit != kSizeLimits.end() && profile.travel == Travel::driving)) {
            found.push_back(tag.tag);
        }
    }
    return found;
}

}  // namespace osmroute
