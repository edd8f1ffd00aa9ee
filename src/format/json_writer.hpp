#pragma once

#include <osmroute/coordinate.hpp>
#include <rapidjson/stringbuffer.h>

#include <array>
#include <charconv>
#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "format/json_allocator.hpp"
#include "format/numbers.hpp"

namespace osmroute {

/// A number and how many decimals of it to write.
struct Rounded {
    double number;
    int decimals;
};

/// Writes JSON in order. A value is a string, a number, a coordinate or a function that writes one.
/// Calls nest as the JSON does, so it needs none of the bookkeeping that takes most of a general writer's time.
class JsonWriter {
  public:
    void value(std::string_view text) {
        unsigned char needs_escapes = 0;
        for (const char c : text) needs_escapes |= (static_cast<unsigned char>(c) < ' ') | (c == '"') | (c == '\\');
        if (needs_escapes == 0) return put(text.size() + 2, [&](char* out) { return quote(out, text); });
        put_escaped(text);
    }

    void value(std::same_as<bool> auto flag) { raw(flag ? "true" : "false"); }
    void value(std::nullopt_t /*null*/) { raw("null"); }
    void value(const std::invocable auto& write) { write(); }

    template <std::integral Number>
    requires(!std::same_as<Number, bool>) void value(Number number) {
        put(kLongestDecimal, [&](char* out) { return std::to_chars(out, out + kLongestDecimal, number).ptr; });
    }

    void value(Rounded rounded) {
        put(kLongestDecimal,
            [&](char* out) { return write_decimal(out, rounded.number, rounded.decimals, Zeros::drop); });
    }

    /// Longitude first.
    void value(Coordinate at) {
        put(2 * kLongestDecimal + 3, [&](char* out) {
            *out++ = '[';
            out = write_decimal(out, at.lon, 7, Zeros::drop);
            *out++ = ',';
            out = write_decimal(out, at.lat, 7, Zeros::drop);
            *out++ = ']';
            return out;
        });
    }

    template <class T>
    void value(const std::optional<T>& maybe) {
        maybe ? value(*maybe) : value(std::nullopt);
    }

    /// Text that is JSON already.
    void raw(std::string_view json) {
        put(json.size(), [&](char* out) { return out + json.copy(out, json.size()); });
    }

    /// Keys are our own, and need no escaping.
    void key(std::string_view name) {
        put(name.size() + 3, [&](char* out) {
            out = quote(out, name);
            *out++ = ':';
            return out;
        });
        follows_value_ = false;
    }

    /// For a key from a user or from OSM.
    void any_key(std::string_view name) {
        value(name);
        follows_value_ = false;
        raw(":");
        follows_value_ = false;
    }

    void member(std::string_view name, const auto& content) {
        key(name);
        value(content);
    }

    void object(const auto& write_members) {
        open("{");
        write_members();
        close('}');
    }

    /// The rest of an object whose first members were written elsewhere.
    void resume_object(const auto& write_members) {
        follows_value_ = true;
        write_members();
        close('}');
    }

    void object(std::string_view name, const auto& write_members) {
        key(name);
        object(write_members);
    }

    void array(const auto& write_items) {
        open("[");
        write_items();
        close(']');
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
    static char* quote(char* out, std::string_view text) {
        *out++ = '"';
        out += text.copy(out, text.size());
        *out++ = '"';
        return out;
    }

    /// `write` is given room for `most` characters after any comma, and returns the end of what it wrote.
    void put(std::size_t most, const auto& write) {
        char* const room = buffer_.Push(most + 1);
        *room = ',';
        const char* const end = write(room + (std::exchange(follows_value_, true) ? 1 : 0));
        buffer_.Pop(static_cast<std::size_t>(room + most + 1 - end));
    }

    void put_escaped(std::string_view text);

    void open(std::string_view bracket) {
        raw(bracket);
        follows_value_ = false;
    }

    void close(char bracket) {
        buffer_.Put(bracket);
        follows_value_ = true;
    }

    using Buffer = rapidjson::GenericStringBuffer<rapidjson::UTF8<>, JsonAllocator>;

    Buffer buffer_{nullptr, 1000};  // The allocator has a quick path up to about this size.
    bool follows_value_ = false;
};

}  // namespace osmroute
