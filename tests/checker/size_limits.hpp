#pragma once

#include "checker/access.hpp"

namespace osmroute::checker {

// Says which limit of a way or node the traveller exceeds. Null if it fits.
const char* exceeded_limit(const Tags& tags, Traveller traveller, Direction direction);

}  // namespace osmroute::checker
