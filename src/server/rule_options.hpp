#pragma once

#include <osmroute/rules.hpp>

#include <cstddef>

#include "server/query.hpp"
#include "server/settings.hpp"

namespace osmroute::server {

/// `exclude`, `avoid`, `avoid_area`, the vehicle's sizes and `depart`. What the library would refuse is refused here,
/// where the option's name is known.
Rules read_request_rules(Query& query);

/// Refuses a table or a trip that is too large for rules which no index can serve.
void check_searched_pairs(const Rules& rules, std::size_t pairs, const Limits& limits);

}  // namespace osmroute::server
