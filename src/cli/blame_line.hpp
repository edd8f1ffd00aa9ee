#pragma once

#include <osmroute/error.hpp>

#include <cstddef>
#include <optional>

namespace osmroute::cli {

/// Returns what `work` does. An error about one point is put behind `place_of(point)`, its file and line.
auto blaming_line(const auto& work, const auto& place_of) {
    try {
        return work();
    } catch (const Error& error) {
        const std::optional<std::size_t> point = error.point();
        if (!point) throw;
        throw Error(error.code(), place_of(*point) + ": " + error.what());
    }
}

}  // namespace osmroute::cli
