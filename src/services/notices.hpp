#pragma once

#include <osmroute/route.hpp>

#include <vector>

#include "guidance/walk.hpp"
#include "services/engine.hpp"

namespace osmroute {

/// Adds what a traveller should know about one leg, unless it is in `notices` already. `time` is when the leg starts,
/// in hundredths of a second after departure.
void add_notices(const Engine& engine, const Walk& walk, std::int64_t time, std::vector<Notice>& notices);

}  // namespace osmroute
