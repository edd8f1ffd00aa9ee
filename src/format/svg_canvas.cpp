#include "format/svg_canvas.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "format/numbers.hpp"
#include "format/route_parts.hpp"
#include "format/xml.hpp"

namespace osmroute {
namespace {

constexpr double kWidth = 1000;
constexpr double kHeader = 64;

/// 0 for paths, up to 3 for motorways.
std::size_t importance(StreetRank rank) {
    if (rank == StreetRank::ferry) return 0;
    if (rank >= StreetRank::trunk) return 3;
    if (rank >= StreetRank::tertiary) return 2;
    return rank == StreetRank::street ? 1 : 0;
}

}  // namespace

SvgCanvas::SvgCanvas(const Map& map, const Extent& subject) {
    const double lon_span = subject.east - subject.west + (subject.west > subject.east ? 360 : 0);
    centre_ = {(subject.south + subject.north) / 2, std::remainder(subject.west + lon_span / 2, 360)};
    const double lon_scale = std::max(std::cos(centre_.lat * kRadiansPerDegree), 0.01);
    constexpr double kMargin = 1.16;
    constexpr double kLeastDegrees = 0.004;
    const double tall = std::max((subject.north - subject.south) * kMargin, kLeastDegrees);
    const double wide = std::max(lon_span * lon_scale * kMargin, tall);
    pixels_per_lat_ = kWidth / wide;
    pixels_per_lon_ = pixels_per_lat_ * lon_scale;
    height_ = std::ceil(std::max(tall * pixels_per_lat_, kWidth / 2));

    const double half_lat = height_ / 2 / pixels_per_lat_;
    const double half_lon = std::min(kWidth / 2 / pixels_per_lon_, 179.9);
    draw_streets(map.streets({centre_.lat - half_lat, std::remainder(centre_.lon - half_lon, 360),
                              centre_.lat + half_lat, std::remainder(centre_.lon + half_lon, 360)}));
}

SvgCanvas::Pixel SvgCanvas::project(Coordinate at) const {
    return {kWidth / 2 + std::remainder(at.lon - centre_.lon, 360) * pixels_per_lon_,
            kHeader + height_ / 2 - (at.lat - centre_.lat) * pixels_per_lat_};
}

void SvgCanvas::trace(std::span<const Coordinate> line, std::string& path) const {
    Pixel last{};
    for (std::size_t i = 0; i < line.size(); ++i) {
        const Pixel at = project(line[i]);
        if (i > 0 && i + 1 < line.size() && std::abs(at.x - last.x) + std::abs(at.y - last.y) < 1.5) continue;
        path += i == 0 ? 'M' : ' ';
        path += decimal(at.x, 1, Zeros::drop) + ' ' + decimal(at.y, 1, Zeros::drop);
        last = at;
    }
    path += '\n';
}

void SvgCanvas::draw(std::string_view path, std::string_view style) {
    // XML parsers refuse attributes of many megabytes, so long open lines go in several elements.
    constexpr std::size_t kLongestPath = 200'000;
    const bool is_filled = style.find("fill=") != std::string_view::npos;
    while (!path.empty()) {
        const std::string_view part = path.substr(0, is_filled ? path.size() : path.find('M', kLongestPath));
        body_ += fmt::format("<path {} d=\"{}\"/>\n", style, part);
        path.remove_prefix(part.size());
    }
}

void SvgCanvas::draw_streets(std::span<const Street> streets) {
    // More lines than this are a grey blur and a huge file, so the smaller roads give way.
    constexpr std::size_t kMostStreets = 120'000;
    constexpr std::array kStyles{R"(stroke="#e0ddd6" stroke-width="0.6")", R"(stroke="#cfcbc2" stroke-width="0.9")",
                                 R"(stroke="#b9b4a9" stroke-width="1.4")", R"(stroke="#a39d90" stroke-width="2")"};
    std::array<std::size_t, kStyles.size()> at_least{};
    for (const Street& street : streets) {
        for (std::size_t level = 0; level <= importance(street.rank); ++level) ++at_least[level];
    }
    std::array<std::string, kStyles.size()> paths;
    for (const Street& street : streets) {
        const std::size_t level = importance(street.rank);
        if (at_least[level] <= kMostStreets || level + 1 == kStyles.size()) trace(street.line, paths[level]);
    }
    for (std::size_t level = 0; level < paths.size(); ++level) draw(paths[level], kStyles[level]);
}

void SvgCanvas::mark(Coordinate at, std::string_view label, std::string_view colour) {
    const Pixel pixel = project(at);
    body_ += fmt::format(
        R"(<circle cx="{0:.1f}" cy="{1:.1f}" r="11" fill="{2}" stroke="#fff" stroke-width="2"/>)"
        R"(<text x="{0:.1f}" y="{3:.1f}" fill="#fff" font-size="13" font-weight="bold" text-anchor="middle">{4}</text>)"
        "\n",
        pixel.x, pixel.y, colour, pixel.y + 4.5, xml_escaped(label));
}

void SvgCanvas::add_to_legend(std::string_view text, std::string_view colour) {
    legend_ += fmt::format(
        R"(<rect x="{}" y="44" width="18" height="8" rx="2" fill="{}"/><text x="{}" y="53" font-size="15">{}</text>)"
        "\n",
        legend_end_, colour, legend_end_ + 24, xml_escaped(text));
    legend_end_ += 44 + 8.2 * static_cast<double>(text.size());
}

std::string SvgCanvas::finish(std::string_view title) const {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-family="sans-serif">
<title>{2}</title>
<rect width="{0}" height="{1}" fill="#faf9f6"/>
<g fill="none" stroke-linecap="round" stroke-linejoin="round">
{3}</g>
<rect width="{0}" height="{4}" fill="#fff"/>
<g fill="#222">
<text x="16" y="28" font-size="20" font-weight="bold">{2}</text>
{5}<text x="{6}" y="{7}" font-size="13" text-anchor="end">{8}</text>
</g>
</svg>
)",
        kWidth, height_ + kHeader, xml_escaped(title), body_, kHeader, legend_, kWidth - 8, height_ + kHeader - 8,
        kCredit);
}

}  // namespace osmroute
