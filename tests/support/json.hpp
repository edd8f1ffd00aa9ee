#pragma once

#include <rapidjson/fwd.h>

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace osmroute::test {

/// A JSON value. Whatever is malformed, absent or of another type throws, and so fails the test.
class Json {
  public:
    explicit Json(std::string_view text);

    Json operator[](std::string_view key) const;
    Json operator[](std::size_t index) const { return items().at(index); }

    [[nodiscard]] bool has(std::string_view key) const;
    [[nodiscard]] bool is_null() const;
    [[nodiscard]] bool flag() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::vector<Json> items() const;
    [[nodiscard]] std::vector<double> numbers() const;

  private:
    Json(const Json& parent, const rapidjson::Value& value) : value_(parent.value_, &value) {}

    std::shared_ptr<const rapidjson::Value> value_;  // Keeps the whole document alive.
};

}  // namespace osmroute::test
