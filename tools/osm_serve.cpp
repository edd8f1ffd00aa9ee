#include "cli/programs.hpp"

int main(int argc, char** argv) { return osmroute::cli::osm_serve(argc, argv); }
