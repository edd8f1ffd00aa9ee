#include "format/json_writer.hpp"

#include <rapidjson/writer.h>

namespace osmroute {

void JsonWriter::put_escaped(std::string_view text) {
    if (std::exchange(follows_value_, true)) buffer_.Put(',');
    rapidjson::Writer<Buffer>(buffer_).String(text.data(), static_cast<rapidjson::SizeType>(text.size()));
}

}  // namespace osmroute
