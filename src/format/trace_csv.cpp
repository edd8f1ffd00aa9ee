#include "format/trace_csv.hpp"

#include <fmt/core.h>

#include "format/numbers.hpp"
#include "format/words.hpp"

namespace osmroute {

std::string trace_csv(std::span<const TraceStep> trace) {
    std::string out = "step,direction,vertex,cost,bound,total,predecessor,way,lat,lon\n";
    std::size_t number = 0;
    for (const TraceStep& step : trace) {
        out += fmt::format("{},{},{},{},{},{},{},{},{},{}\n", ++number, word_for(step.direction), step.vertex,
                           decimal(step.cost, 2), decimal(step.bound, 2), decimal(step.cost + step.bound, 2),
                           step.predecessor ? std::to_string(*step.predecessor) : "", step.way,
                           decimal(step.line.front().lat, 7), decimal(step.line.front().lon, 7));
    }
    return out;
}

}  // namespace osmroute
