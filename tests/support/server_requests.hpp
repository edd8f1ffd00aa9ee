#pragma once

#include <string>
#include <string_view>

#include "support/real_maps.hpp"
#include "support/server.hpp"

namespace osmroute::test {

inline constexpr std::string_view kHelsinkiRoute = "/route/v1/driving/24.9403,60.1665;24.9515,60.1690";

inline RunningServer helsinki_server(const std::string& options = "", const std::string& shell_before = "") {
    return RunningServer(prepared(helsinki()), options, shell_before);
}

/// A request for so many points, which lie at the two ends of Helsinki in turn.
inline std::string there_and_back(std::size_t count, std::string_view members = "") {
    std::string body = R"({"coordinates":[)";
    for (std::size_t i = 0; i < count; ++i) body += i % 2 == 0 ? "[24.9403,60.1665]," : "[24.9515,60.1690],";
    body.back() = ']';
    return body + std::string(members) + "}";
}

/// For `/table/v1/foot`. It is far more work than any test waits for.
inline std::string endless_table() { return there_and_back(1000, R"(,"algorithm":"dijkstra")"); }

/// A table whose answer, of some 12 MB, is more than the system will hold for a client.
inline std::string large_table() { return there_and_back(1000, R"(,"annotations":["duration","distance"])"); }

}  // namespace osmroute::test
