#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace osmroute::test {

struct XmlElement {
    std::map<std::string, std::string> attributes;
    std::string text;  ///< With that of the elements inside it.
};

/// The elements of one name, in order. Throws unless the whole document is well formed.
std::vector<XmlElement> xml_elements(std::string_view document, std::string_view name);

}  // namespace osmroute::test
