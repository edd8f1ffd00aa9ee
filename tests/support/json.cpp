#include "support/json.hpp"

#include <rapidjson/document.h>

#include <stdexcept>

namespace osmroute::test {
namespace {

void require(bool holds, std::string_view what) {
    if (!holds) throw std::runtime_error("expected in the JSON: " + std::string(what));
}

}  // namespace

Json::Json(std::string_view text) {
    const auto document = std::make_shared<rapidjson::Document>();
    document->Parse<rapidjson::kParseValidateEncodingFlag | rapidjson::kParseFullPrecisionFlag>(text.data(),
                                                                                                text.size());
    require(!document->HasParseError(), "valid syntax, in " + std::string(text.substr(0, 200)));
    value_ = document;
}

Json Json::operator[](std::string_view key) const {
    require(has(key), key);
    return {*this, value_->FindMember(std::string(key).c_str())->value};
}

bool Json::has(std::string_view key) const {
    require(value_->IsObject(), "an object");
    return value_->HasMember(std::string(key).c_str());
}

bool Json::is_null() const { return value_->IsNull(); }

bool Json::flag() const {
    require(value_->IsBool(), "true or false");
    return value_->GetBool();
}

double Json::number() const {
    require(value_->IsNumber(), "a number");
    return value_->GetDouble();
}

std::string Json::text() const {
    require(value_->IsString(), "a string");
    return {value_->GetString(), value_->GetStringLength()};
}

std::vector<Json> Json::items() const {
    require(value_->IsArray(), "an array");
    std::vector<Json> items;
    for (const rapidjson::Value& item : value_->GetArray()) items.push_back({*this, item});
    return items;
}

std::vector<double> Json::numbers() const {
    std::vector<double> numbers;
    for (const Json& item : items()) numbers.push_back(item.number());
    return numbers;
}

}  // namespace osmroute::test
