#include "geo/polyline.hpp"

#include <protozero/varint.hpp>

#include <cmath>
#include <cstdint>
#include <utility>

namespace osmroute {

std::string encode_polyline(std::span<const Coordinate> line, int decimals) {
    constexpr std::size_t kLongestPoint = 14;
    const double scale = decimals == 5 ? 1e5 : 1e6;
    std::string text(kLongestPoint * line.size(), '\0');
    char* out = text.data();
    const auto write = [&](double degrees, std::int64_t& last) {
        const auto units = static_cast<std::int64_t>(degrees * scale + std::copysign(0.5, degrees));
        std::uint64_t rest = protozero::encode_zigzag64(units - std::exchange(last, units));
        for (; rest >= 32; rest >>= 5) *out++ = static_cast<char>(63 + (32 | (rest & 31)));
        *out++ = static_cast<char>(63 + rest);
    };
    std::int64_t lat = 0;
    std::int64_t lon = 0;
    for (const Coordinate at : line) {
        write(at.lat, lat);
        write(at.lon, lon);
    }
    text.resize(static_cast<std::size_t>(out - text.data()));
    return text;
}

std::optional<std::vector<Coordinate>> decode_polyline(std::string_view text, int decimals) {
    const double scale = decimals == 5 ? 1e5 : 1e6;
    const char* at = text.begin();
    const auto add_difference = [&](std::int64_t& units) {
        std::uint64_t zigzag = 0;
        for (int shift = 0; shift < 35 && at != text.end() && *at >= 63 && *at <= 126; shift += 5) {
            const auto digit = static_cast<std::uint64_t>(*at++ - 63);
            zigzag |= (digit & 31) << shift;
            if (digit >= 32) continue;
            units += protozero::decode_zigzag64(zigzag);
            return true;
        }
        return false;
    };
    std::vector<Coordinate> line;
    for (std::int64_t lat = 0, lon = 0; at != text.end();) {
        if (!add_difference(lat) || !add_difference(lon)) return std::nullopt;
        line.push_back({static_cast<double>(lat) / scale, static_cast<double>(lon) / scale});
    }
    return line;
}

}  // namespace osmroute
