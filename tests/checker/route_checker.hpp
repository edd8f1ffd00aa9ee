#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

// A second opinion on routes. It shares no code with the router, so that one bug cannot hide in both.
namespace osmroute::checker {

enum class Traveller { car, truck, bike, foot };

struct Trip {
    // OSM node ids from the start of the first (perhaps partly travelled) segment to the end of the last.
    std::vector<std::int64_t> nodes;
    // ways[i] is the OSM way of the segment from nodes[i] to nodes[i + 1].
    std::vector<std::int64_t> ways;
    // pushed[i] says that a bike is pushed on that segment. Empty for other travellers.
    std::vector<bool> pushed;
};

// Replays trips against a raw OSM file. It judges legality, not preference: where the rules leave room, it accepts.
class RouteChecker {
  public:
    // Reads PBF or XML, and throws if it cannot.
    explicit RouteChecker(const std::filesystem::path& osm_file);

    // One message for each rule that the trip breaks, so none for a legal trip. Thread-safe.
    std::vector<std::string> violations(Traveller traveller, const Trip& trip) const;

  private:
    struct Rules;
    std::shared_ptr<const Rules> rules_;
};

}  // namespace osmroute::checker
