#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <type_traits>
#include <vector>

namespace osmroute {

/// Ids are enumerations without enumerators: as cheap as integers, and no two kinds mix.
template <class Id>
concept TypedId = std::is_enum_v<Id>;

template <TypedId Id>
constexpr std::underlying_type_t<Id> raw(Id id) {
    return static_cast<std::underlying_type_t<Id>>(id);
}

template <TypedId Id>
constexpr Id next(Id id) {
    return static_cast<Id>(raw(id) + 1);
}

template <TypedId Id>
inline constexpr Id kNo = static_cast<Id>(std::numeric_limits<std::underlying_type_t<Id>>::max());

[[noreturn]] void refuse_too_many(const char* what, std::size_t count);

/// A count as an id or offset. Throws if the input has more of `what` than the type can number.
template <class Id>
Id checked_id(std::size_t count, const char* what) {
    static_assert(sizeof(Id) == sizeof(std::uint32_t));
    if (count >= std::numeric_limits<std::uint32_t>::max()) refuse_too_many(what, count);
    return static_cast<Id>(count);
}

/// The ids from one up to another, for a range-based loop.
template <TypedId Id>
class IdRange {
  public:
    struct Iterator {
        Id id;

        Id operator*() const { return id; }
        void operator++() { id = next(id); }
        bool operator==(const Iterator&) const = default;
    };

    IdRange(Id first, Id end) : first_(first), end_(end) {}
    explicit IdRange(std::size_t count) : IdRange(Id{}, static_cast<Id>(count)) {}

    [[nodiscard]] Iterator begin() const { return {first_}; }
    [[nodiscard]] Iterator end() const { return {end_}; }
    [[nodiscard]] Id front() const { return first_; }
    [[nodiscard]] bool empty() const { return first_ == end_; }
    [[nodiscard]] std::size_t size() const { return raw(end_) - raw(first_); }

  private:
    Id first_;
    Id end_;
};

/// An array that only its own kind of id can index.
template <TypedId Id, class Array>
class Indexed : public Array {
  public:
    using Array::Array;
    Indexed() = default;
    Indexed(Array array) : Array(std::move(array)) {}

    decltype(auto) operator[](Id id) {
        assert(static_cast<std::size_t>(id) < this->size());
        return Array::operator[](raw(id));
    }
    decltype(auto) operator[](Id id) const {
        assert(static_cast<std::size_t>(id) < this->size());
        return Array::operator[](raw(id));
    }
    [[nodiscard]] IdRange<Id> ids() const { return IdRange<Id>(this->size()); }
};

template <TypedId Id, class T>
using IdSpan = Indexed<Id, std::span<const T>>;

template <TypedId Id, class T>
using IdVector = Indexed<Id, std::vector<T>>;

/// Gives a container's memory back now, where its scope would hold it through the next peak.
template <class Container>
void release(Container& container) {
    Container empty;
    container.swap(empty);
}

}  // namespace osmroute
