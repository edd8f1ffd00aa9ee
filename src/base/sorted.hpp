#pragma once

#include <algorithm>
#include <span>

namespace osmroute {

/// The items of a sorted array that have the key. `std::ranges::equal_range` does not compile with clang 14.
template <class Item>
std::span<const Item> items_with(std::span<const Item> sorted, const auto& key, const auto& key_of) {
    return {std::ranges::lower_bound(sorted, key, {}, key_of), std::ranges::upper_bound(sorted, key, {}, key_of)};
}

}  // namespace osmroute
