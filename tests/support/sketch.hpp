#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/osm_data.hpp"

namespace osmroute::test {

/// A map drawn in text. Letters are nodes, digits are query points, and all else is decoration. A column is 25 m and
/// a row 50 m, so that the nodes of "a - b" are 100 m apart. A node's OSM id is its letter's character code.
class Sketch {
  public:
    /// `ways` is a list such as "ab b>c cde", where '>' makes a one-way. `origin` is the top left corner.
    explicit Sketch(std::string_view picture, std::string_view ways = "", Coordinate origin = {48, 11});

    /// Adds the ways, or gives new tags to those that it has. A way is residential and named after its letters unless
    /// its tags say otherwise. A letter that is not in the picture is a missing node.
    Sketch& ways(std::string_view names, std::string_view tags = "");
    Sketch& node(char letter, std::string_view tags);
    /// `members` is "from via to", each a list with commas, as in "ab b bc" or "ab bc,cd de". A single letter is a
    /// node. The type is `restriction` unless the tags say otherwise.
    Sketch& restriction(std::string_view members, std::string_view tags);

    /// Where a letter or digit is.
    [[nodiscard]] Coordinate at(char mark) const;
    [[nodiscard]] std::vector<Coordinate> points(std::string_view marks) const;
    /// One that no way has, if there is no such way.
    [[nodiscard]] std::int64_t way_id(std::string_view name) const;
    [[nodiscard]] const OsmData& data() const { return data_; }

  private:
    std::string picture_;
    Coordinate origin_;
    OsmData data_;
};

/// With the ways ab, bc, cd and the detour befc.
///
///     a - b - c - d
///         |   |
///         e - f
Sketch map_p();

/// With the ways nx, ex, sx and wx, whose outer ends a long ring road joins: n by N to e, e by E to s, and so on.
///
///           n
///       w - x - e
///           s
Sketch map_x();

}  // namespace osmroute::test
