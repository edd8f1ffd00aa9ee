#pragma once

#include "server/settings.hpp"

namespace osmroute::server {

/// Serves the map until SIGTERM or SIGINT, and then until the requests under way are answered. Throws `Error` if it
/// cannot start.
void serve(Settings settings);

}  // namespace osmroute::server
