#pragma once

#include <osmroute/coordinate.hpp>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <array>
#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "format/numbers.hpp"

namespace osmroute {

/// A number and how many decimals of it to write.
struct Rounded {
    double number;
    int decimals;
};

/// Writes JSON in order. A value is a string, a number, a coordinate or a function that writes one.
class JsonWriter {
  public:
    void value(std::string_view text) { writer_.String(text.data(), static_cast<rapidjson::SizeType>(text.size())); }
    void value(std::same_as<bool> auto flag) { writer_.Bool(flag); }
    void value(std::signed_integral auto number) { writer_.Int64(number); }
    template <std::unsigned_integral Number>
    requires(!std::same_as<Number, bool>) void value(Number number) { writer_.Uint64(number); }
    void value(std::nullopt_t /*null*/) { writer_.Null(); }
    void value(const std::invocable auto& write) { write(); }

    void value(Rounded rounded) {
        std::array<char, kLongestDecimal> text{};
        raw({text.data(), write_decimal(text.data(), rounded.number, rounded.decimals, Zeros::drop)});
    }

    /// Longitude first.
    void value(Coordinate at) {
        std::array<char, 2 * kLongestDecimal + 3> text{'['};
        char* end = write_decimal(text.data() + 1, at.lon, 7, Zeros::drop);
        *end++ = ',';
        end = write_decimal(end, at.lat, 7, Zeros::drop);
        *end++ = ']';
        raw({text.data(), end});
    }

    template <class T>
    void value(const std::optional<T>& maybe) {
        maybe ? value(*maybe) : value(std::nullopt);
    }

    /// Text that is JSON already.
    void raw(std::string_view json) {
        writer_.RawValue("", 0, rapidjson::kArrayType);
        json.copy(buffer_.Push(json.size()), json.size());
    }

    /// Keys are our own, and need no escaping.
    void key(std::string_view name) {
        writer_.RawValue("", 0, rapidjson::kStringType);
        char* out = buffer_.Push(name.size() + 2);
        out[0] = out[name.size() + 1] = '"';
        name.copy(out + 1, name.size());
    }

    void member(std::string_view name, const auto& content) {
        key(name);
        value(content);
    }

    void object(const auto& write_members) {
        writer_.StartObject();
        write_members();
        writer_.EndObject();
    }

    void object(std::string_view name, const auto& write_members) {
        key(name);
        object(write_members);
    }

    void array(const auto& write_items) {
        writer_.StartArray();
        write_items();
        writer_.EndArray();
    }

    void array(std::string_view name, const auto& write_items) {
        key(name);
        array(write_items);
    }

    /// An array with what `write(item)` writes for each item.
    void list(std::string_view name, const auto& items, const auto& write) {
        array(name, [&] {
            for (const auto& item : items) write(item);
        });
    }

    void list(std::string_view name, const auto& values) {
        list(name, values, [&](const auto& item) { value(item); });
    }

    [[nodiscard]] std::string text() const { return {buffer_.GetString(), buffer_.GetSize()}; }

  private:
    rapidjson::StringBuffer buffer_{nullptr, 4096};
    rapidjson::Writer<rapidjson::StringBuffer> writer_{buffer_};
};

}  // namespace osmroute
