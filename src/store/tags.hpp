#pragma once

#include <string_view>

namespace osmroute {

struct Tag {
    std::string_view key;
    std::string_view value;
};

/// The tags of one object, over text in which each key and each value ends with a NUL.
class Tags {
  public:
    class Iterator {
      public:
        Iterator(const char* at, const char* end) : at_(at), end_(end) { read(); }

        const Tag& operator*() const { return tag_; }
        void operator++() {
            at_ = tag_.value.data() + tag_.value.size() + 1;
            read();
        }
        bool operator==(const Iterator& other) const { return at_ == other.at_; }

      private:
        void read() {
            if (at_ == end_) return;
            tag_.key = at_;
            tag_.value = at_ + tag_.key.size() + 1;
        }

        const char* at_;
        const char* end_;
        Tag tag_;
    };

    explicit Tags(std::string_view text = {}) : begin_(text.data()), end_(text.data() + text.size()) {}

    [[nodiscard]] Iterator begin() const { return {begin_, end_}; }
    [[nodiscard]] Iterator end() const { return {end_, end_}; }

    /// Empty if the key is absent.
    std::string_view operator[](std::string_view key) const {
        for (const Tag& tag : *this) {
            if (tag.key == key) return tag.value;
        }
        return {};
    }

  private:
    const char* begin_;
    const char* end_;
};

}  // namespace osmroute
