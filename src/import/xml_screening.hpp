#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <utility>

namespace osmroute {

/// Each is the first letter of an object's kind, and its id.
using DeletedObjects = std::set<std::pair<char, std::int64_t>>;

/// What libosmium passes over in an XML file without a word.
struct XmlScreening {
    std::string root;          // The name of the outermost element; empty if the file is not XML.
    std::string syntax_error;  // Empty if the file is well formed and within bounds.
    std::string remark;        // Where Overpass says that it gave up.
    DeletedObjects deleted;    // Marked by JOSM with action="delete".
};

/// `read` gives the text in pieces, then an empty one.
XmlScreening screen_xml(const std::function<std::string()>& read);

}  // namespace osmroute
