#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

namespace osmroute::detail {

template <class Key, class Value>
struct QueueEntry {
    Key key;
    Value value;
};

/// A 4-ary min-heap without decrease-key: searches push a vertex again and skip its stale entries.
template <class Key, class Value>
class HeapQueue {
  public:
    using Entry = QueueEntry<Key, Value>;

    [[nodiscard]] bool empty() const { return entries_.empty(); }
    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] Key least_key() const { return entries_.front().key; }
    void clear() { entries_.clear(); }

    void push(Key key, const Value& value) {
        entries_.emplace_back();
        rise(entries_.size() - 1, {key, value});
    }

    Entry pop() {
        Entry top = std::move(entries_.front());
        // The hole sinks to a leaf without looking at the entry that will fill it, which spares an unpredictable
        // branch on each level; that entry came from the bottom and rarely rises again.
        const std::size_t last = entries_.size() - 1;
        std::size_t hole = 0;
        for (std::size_t child = 1; child + 4 <= last; child = 4 * hole + 1) {
            const std::size_t least = lesser(lesser(child, child + 1), lesser(child + 2, child + 3));
            entries_[hole] = std::move(entries_[least]);
            hole = least;
        }
        if (std::size_t least = 4 * hole + 1; least < last) {
            for (std::size_t child = least + 1; child < last; ++child) least = lesser(least, child);
            entries_[hole] = std::move(entries_[least]);
            hole = least;
        }
        if (hole != last) rise(hole, std::move(entries_.back()));
        entries_.pop_back();
        return top;
    }

  private:
    [[nodiscard]] std::size_t lesser(std::size_t a, std::size_t b) const {
        return a + (b - a) * static_cast<std::size_t>(entries_[b].key < entries_[a].key);
    }

    // Passes equal keys, so that the newest of tied vertices, which tends to be nearest the target, comes first.
    void rise(std::size_t hole, Entry entry) {
        while (hole > 0 && entry.key <= entries_[(hole - 1) / 4].key) {
            entries_[hole] = std::move(entries_[(hole - 1) / 4]);
            hole = (hole - 1) / 4;
        }
        entries_[hole] = std::move(entry);
    }

    std::vector<Entry> entries_;
};

/// A queue for integer keys. Those within a window above the last key popped, which is nearly all of them in a
/// shortest-path search, go into a ring with one bucket a key and need no comparisons. The rest go into a heap.
template <std::integral Key, class Value>
class BucketQueue {
  public:
    using Entry = QueueEntry<Key, Value>;

    [[nodiscard]] bool empty() const { return size() == 0; }
    [[nodiscard]] std::size_t size() const { return in_ring_ + outside_.size(); }

    void clear() {
        outside_.clear();
        while (in_ring_ > 0) pop();
        base_ = 0;
    }

    void push(Key key, const Value& value) {
        if (static_cast<std::uint64_t>(key) - static_cast<std::uint64_t>(base_) >= kWindow) [[unlikely]] {
            outside_.push(key, value);
            return;
        }
        if (free_ == kNone) [[unlikely]] {
            free_ = static_cast<std::uint32_t>(links_.size());
            links_.emplace_back();
        }
        const std::size_t bucket = bucket_of(key);
        const std::uint32_t link = std::exchange(free_, links_[free_].next);
        links_[link] = {value, std::exchange(heads_[bucket], link)};
        filled_[bucket / 64] |= std::uint64_t{1} << (bucket % 64);
        ++in_ring_;
    }

    Entry pop() {
        if (in_ring_ == 0) [[unlikely]] {
            base_ = outside_.least_key();
            return outside_.pop();
        }
        const std::size_t start = bucket_of(base_);
        const std::size_t bucket = first_filled_from(start);
        const Key key = base_ + static_cast<Key>((bucket - start) % kWindow);
        if (!outside_.empty() && outside_.least_key() < key) [[unlikely]] {
            return outside_.pop();
        }
        base_ = key;
        const std::uint32_t link = heads_[bucket];
        const std::uint32_t next = std::exchange(links_[link].next, std::exchange(free_, link));
        heads_[bucket] = next;
        filled_[bucket / 64] ^= static_cast<std::uint64_t>(next == kNone) << (bucket % 64);
        --in_ring_;
        return {key, std::move(links_[link].value)};
    }

  private:
    static constexpr std::size_t kWindow = 1 << 14;
    static constexpr std::uint32_t kNone = 0;

    struct Link {
        Value value{};
        std::uint32_t next = kNone;
    };

    static std::size_t bucket_of(Key key) { return static_cast<std::size_t>(key) % kWindow; }

    [[nodiscard]] std::size_t first_filled_from(std::size_t start) const {
        std::size_t word = start / 64;
        std::uint64_t bits = filled_[word] & (~std::uint64_t{0} << (start % 64));
        while (bits == 0) {
            word = (word + 1) % filled_.size();
            bits = filled_[word];
        }
        return word * 64 + static_cast<std::size_t>(std::countr_zero(bits));
    }

    Key base_ = 0;  // The ring holds keys from here to here + kWindow.
    std::size_t in_ring_ = 0;
    std::uint32_t free_ = kNone;
    std::vector<Link> links_ = std::vector<Link>(1);
    std::vector<std::uint32_t> heads_ = std::vector<std::uint32_t>(kWindow);
    std::array<std::uint64_t, kWindow / 64> filled_{};
    HeapQueue<Key, Value> outside_;
};

template <class Key, class Value>
struct QueueFor {
    using Type = HeapQueue<Key, Value>;
};

template <std::integral Key, class Value>
struct QueueFor<Key, Value> {
    using Type = BucketQueue<Key, Value>;
};

}  // namespace osmroute::detail
