#pragma once

/// Each is the whole of one program, and returns its exit status.
namespace osmroute::cli {

int osm_prep(int argc, const char* const* argv);

int osm_route(int argc, const char* const* argv);

int osm_serve(int argc, const char* const* argv);

}  // namespace osmroute::cli
