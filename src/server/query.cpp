#include "server/query.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/text.hpp"
#include "format/json_reader.hpp"
#include "server/refusal.hpp"

namespace osmroute::server {
namespace {

/// `separators` has one for each level of arrays that may still come.
void append_as_in_url(std::string& out, std::string_view name, const JsonValue& json, std::string_view separators) {
    if (json.IsString()) {
        out += text_of(json);
    } else if (json.IsBool()) {
        out += json.GetBool() ? "true" : "false";
    } else if (json.IsArray() && !separators.empty()) {
        for (const JsonValue& item : json.GetArray()) {
            if (&item != json.Begin()) out += separators.front();
            append_as_in_url(out, name, item, separators.substr(1));
        }
    } else if (!json.IsNull()) {
        throw Refusal(kInvalidQuery, fmt::format("{} holds an object, or arrays nested too deeply", cited(name)));
    }
}

}  // namespace

void Value::refuse(std::string_view expected) const {
    throw Refusal(kInvalidQuery, fmt::format("{}: {} is not {}", name, cited(text), expected));
}

bool Value::flag() const {
    if (text != "true" && text != "false") refuse("true or false");
    return text == "true";
}

double Value::number() const {
    const std::optional<double> number = parse_number(text);
    if (!number) refuse("a number");
    return *number;
}

double Value::positive_number() const {
    const double given = number();
    if (given <= 0) throw Refusal(kInvalidOptions, fmt::format("{}: {} is not above 0", name, cited(text)));
    return given;
}

std::size_t Value::whole_number() const {
    std::size_t number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc() || end != text.end()) refuse("a whole number of 0 or more");
    return number;
}

std::vector<std::size_t> Value::indices(std::size_t count) const {
    std::vector<std::size_t> found;
    for_each(";", [&](const Value& element) {
        found.push_back(element.whole_number());
        if (found.back() < count) return;
        throw Refusal(kInvalidOptions, fmt::format("{}: there is no coordinate {}; they count from 0 to {}", name,
                                                   found.back(), count - 1));
    });
    return found;
}

std::size_t Value::one_of(std::span<const std::string_view> words) const {
    const auto found = std::ranges::find(words, text);
    if (found == words.end()) refuse(fmt::format("one of {}", fmt::join(words, ", ")));
    return static_cast<std::size_t>(found - words.begin());
}

Query::Query(const Request& request, std::string_view after_service) {
    std::string_view rest = after_service.substr(std::min<std::size_t>(1, after_service.size()));
    const std::string_view version = take_part(rest, '/');
    profile_ = decoded(take_part(rest, '/'));
    const bool is_post = request.method == Method::post;
    if (!after_service.starts_with('/') || profile_.empty() || profile_.find('?') != std::string_view::npos ||
        rest.empty() != is_post) {
        throw Refusal(kInvalidUrl, is_post ? "The URL of a POST is /{service}/v1/{profile}; the rest goes in the body"
                                           : "The URL must be /{service}/v1/{profile}/{coordinates}");
    }
    if (version != "v1") throw Refusal(kInvalidVersion, fmt::format("There is no version {}; use v1", cited(version)));
    is_post ? read_json(request.body) : read_url(rest);
}

void Query::read_url(std::string_view text) {
    // A polyline may hold question marks, but no bracket or percent sign.
    const std::size_t polyline_end = text.starts_with("polyline") ? std::min(text.find(')'), text.find("%29")) : 0;
    const std::size_t end = std::min(text.find('?', polyline_end), text.size());
    std::string_view coordinates = decoded(text.substr(0, end));
    for (const std::string_view suffix : {".json", ".flatbuffers"}) {
        if (!coordinates.ends_with(suffix)) continue;
        coordinates.remove_suffix(suffix.size());
        add("format", suffix.substr(1));
    }
    add("coordinates", coordinates);
    for (text.remove_prefix(std::min(end + 1, text.size())); !text.empty();) {
        std::string_view option = take_part(text, '&');
        if (option.empty()) continue;
        const std::string_view name = decoded(take_part(option, '='));
        add(name, decoded(option));
    }
}

void Query::read_json(const std::string& body) {
    JsonDocument json;
    if (const std::optional<JsonFault> fault = osmroute::read_json(body, json))
        throw Refusal(kInvalidQuery, fmt::format("The body is not JSON, at byte {}: {}", fault->byte, fault->cause));
    if (!json.IsObject()) throw Refusal(kInvalidQuery, "The body must be a JSON object with coordinates");
    for (const auto& member : json.GetObject()) {
        if (member.value.IsNull()) continue;
        const std::string& name = texts_.emplace_front(text_of(member.name));
        if (name == "avoid_area" && !member.value.IsString()) {
            add(name, body);
            values_.back().is_in_body = true;
            continue;
        }
        append_as_in_url(texts_.emplace_front(), name, member.value, ";,");
        add(name, texts_.front());
    }
}

void Query::add(std::string_view name, std::string_view text) {
    constexpr std::size_t kMostOptions = 64;
    if (values_.size() == kMostOptions) throw Refusal(kInvalidQuery, "There are more options than any service has");
    if (std::ranges::find(values_, name, &Value::name) != values_.end()) {
        throw Refusal(kInvalidQuery, fmt::format("{} is given twice", cited(name)));
    }
    values_.push_back({name, text});
}

std::string_view Query::decoded(std::string_view text) {
    return text.find('%') == std::string_view::npos ? text : texts_.emplace_front(percent_decoded(text));
}

std::optional<Value> Query::take(std::string_view name) {
    const auto found = std::ranges::find(values_, name, &Value::name);
    if (found == values_.end()) return std::nullopt;
    const Value value = *found;
    values_.erase(found);
    return value;
}

void Query::finish() const {
    if (values_.empty()) return;
    throw Refusal(kInvalidQuery, fmt::format("{} is not an option of this service", cited(values_.front().name)));
}

}  // namespace osmroute::server
