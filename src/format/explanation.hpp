#pragma once

#include <osmroute/explain.hpp>

#include <string>

namespace osmroute {

std::string explanation_text(const Explanation& explanation);

std::string explanation_json(const Explanation& explanation);

/// A point for each obstacle.
std::string explanation_geojson(const Explanation& explanation);

}  // namespace osmroute
