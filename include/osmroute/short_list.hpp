#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace osmroute {

/// A list of a few items that are stored in place, so that making one allocates nothing.
template <class T, std::uint8_t Capacity>
class ShortList {
  public:
    /// The list must not be full.
    void push_back(const T& item) { items_[size_++] = item; }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] bool full() const { return size_ == Capacity; }

    [[nodiscard]] T* begin() { return items_.data(); }
    [[nodiscard]] T* end() { return begin() + size_; }
    [[nodiscard]] const T* begin() const { return items_.data(); }
    [[nodiscard]] const T* end() const { return begin() + size_; }
    const T& operator[](std::size_t index) const { return items_[index]; }

  private:
    std::array<T, Capacity> items_;
    std::uint8_t size_ = 0;
};

}  // namespace osmroute
