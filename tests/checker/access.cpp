#include "checker/access.hpp"

namespace osmroute::checker {
namespace {

Permission parse_item(std::string_view item, Traveller traveller) {
    if (is_one_of(item, {"yes", "designated", "official", "permissive", "discouraged", "destination", "private",
                         "delivery", "customers", "permit", "residents", "use_sidepath"})) {
        return Permission::granted;
    }
    if (item == "dismount" && traveller == Traveller::bike) return Permission::dismount;
    if (is_one_of(item, {"no", "agricultural", "forestry", "military"})) return Permission::denied;
    return Permission::unstated;
}

Permission read_key(const Tags& tags, const std::string& key, Traveller traveller, Direction direction) {
    const Permission directed = parse_permission(value_of(tags, key + key_suffix(direction)), traveller);
    return directed != Permission::unstated ? directed : parse_permission(value_of(tags, key), traveller);
}

}  // namespace

const std::vector<std::string>& mode_keys(Traveller traveller) {
    static const PerTraveller<std::vector<std::string>> keys = [] {
        PerTraveller<std::vector<std::string>> table;
        table[Traveller::car] = {"motorcar", "motor_vehicle", "vehicle"};
        table[Traveller::truck] = {"hgv", "motor_vehicle", "vehicle"};
        table[Traveller::bike] = {"bicycle", "vehicle"};
        table[Traveller::foot] = {"foot"};
        return table;
    }();
    return keys[traveller];
}

Permission parse_permission(std::string_view value, Traveller traveller) {
    Permission most_permissive = Permission::unstated;
    for (const std::string_view item : list_items(value)) {
        most_permissive = std::max(most_permissive, parse_item(item, traveller));
    }
    return most_permissive;
}

Access decide_access(const Tags& tags, Traveller traveller, Direction direction) {
    for (const std::string& key : mode_keys(traveller)) {
        const Permission permission = read_key(tags, key, traveller, direction);
        if (permission != Permission::unstated) return {permission, true};
    }
    return {read_key(tags, "access", traveller, direction), false};
}

bool has_access_related_key(const Tags& tags) {
    return std::any_of(tags.begin(), tags.end(), [](const auto& tag) {
        const std::string_view key = tag.first;
        return is_one_of(key.substr(0, key.find(':')),
                         {"access", "vehicle", "motor_vehicle", "motorcar", "hgv", "bicycle", "foot", "maxheight",
                          "maxwidth", "maxlength", "maxweight"});
    });
}

}  // namespace osmroute::checker
