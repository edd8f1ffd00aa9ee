#pragma once

#include <boost/container/small_vector.hpp>

#include <forward_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "format/words.hpp"
#include "server/http.hpp"

namespace osmroute::server {

/// One option of a request, or one element of it. What cannot be read is refused under the option's name.
struct Value {
    std::string_view name;
    std::string_view text;
    /// It is GeoJSON in a POST, which has no form in a URL: `text` is the whole body.
    bool is_in_body = false;

    [[nodiscard]] bool flag() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] double positive_number() const;
    [[nodiscard]] std::size_t whole_number() const;
    /// Indices of the request's coordinates, of which there are `count`.
    [[nodiscard]] std::vector<std::size_t> indices(std::size_t count) const;

    /// Its position among the words.
    [[nodiscard]] std::size_t one_of(std::span<const std::string_view> words) const;

    template <class Enum>
    [[nodiscard]] Enum choice() const {
        return static_cast<Enum>(one_of(Words<Enum>::kAll));
    }

    /// Calls `visit(element)` for what stands between the separators, of which there are one or two.
    void for_each(std::string_view separators, const auto& visit) const {
        const char* start = text.begin();
        for (const char* at = start; at != text.end(); ++at) {
            if (*at == separators.front() || *at == separators.back())
                visit(Value{name, {std::exchange(start, at + 1), at}});
        }
        visit(Value{name, {start, text.end()}});
    }

    [[noreturn]] void refuse(std::string_view expected) const;
};

/// What follows a service's name in `/{service}/v1/{profile}/{coordinates}?{options}`. A POST's JSON is turned into
/// the URL's form, so each option is read by one piece of code. It points into the request.
class Query {
  public:
    Query(const Request& request, std::string_view after_service);

    [[nodiscard]] std::string_view profile() const { return profile_; }

    /// An option, if it was given. The coordinates count as one.
    std::optional<Value> take(std::string_view name);

    bool flag(std::string_view name, bool otherwise) {
        const std::optional<Value> value = take(name);
        return value ? value->flag() : otherwise;
    }

    template <class Enum>
    Enum choice(std::string_view name, Enum otherwise) {
        const std::optional<Value> value = take(name);
        return value ? value->choice<Enum>() : otherwise;
    }

    /// Refuses any option that nothing has taken, as it would be ignored.
    void finish() const;

  private:
    void read_url(std::string_view text);
    void read_json(const std::string& body);
    void add(std::string_view name, std::string_view text);
    std::string_view decoded(std::string_view text);

    std::string_view profile_;
    boost::container::small_vector<Value, 12> values_;  // Those not yet taken.
    std::forward_list<std::string> texts_;              // What does not stand in the request as it is.
};

}  // namespace osmroute::server
