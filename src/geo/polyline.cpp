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

}  // namespace osmroute
