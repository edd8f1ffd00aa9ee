#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "base/ids.hpp"

namespace osmroute {

/// Items sorted into numbered groups: those of group g are `items[first[g]]` up to `items[first[g + 1]]`.
template <class Item, class Offset = std::uint32_t>
struct Grouped {
    std::vector<Offset> first{0};
    std::vector<Item> items;

    [[nodiscard]] std::size_t size() const { return first.size() - 1; }

    std::span<const Item> operator[](auto group) const {
        const auto index = static_cast<std::size_t>(group);
        return {items.data() + first[index], items.data() + first[index + 1]};
    }
};

/// A counting sort. `list(add)` is called twice and must call `add(group, item)` for the same items both times;
/// they keep that order within a group.
template <class Item, class Offset = std::uint32_t>
Grouped<Item, Offset> group(std::size_t group_count, const auto& list) {
    Grouped<Item, Offset> grouped;
    grouped.first.resize(group_count + 2);
    std::size_t count = 0;
    list([&](auto group, const Item& /*item*/) {
        ++grouped.first[static_cast<std::size_t>(group) + 2];
        ++count;
    });
    if constexpr (sizeof(Offset) < sizeof count) checked_id<Offset>(count, "connections");
    grouped.items.resize(count);
    std::partial_sum(grouped.first.begin(), grouped.first.end(), grouped.first.begin());
    list([&](auto group, const Item& item) {
        grouped.items[grouped.first[static_cast<std::size_t>(group) + 1]++] = item;
    });
    grouped.first.pop_back();
    return grouped;
}

}  // namespace osmroute
