#pragma once

#include <osmroute/route.hpp>

#include <span>
#include <string>

namespace osmroute {

std::string trace_csv(std::span<const TraceStep> trace);

}  // namespace osmroute
