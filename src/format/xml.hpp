#pragma once

#include <string>
#include <string_view>

#include "base/text.hpp"

namespace osmroute {

/// Text that stays text inside an element or a quoted attribute.
inline std::string xml_escaped(std::string_view text) {
    std::string escaped;
    for (const char c : printable(text)) {
        switch (c) {
            case '&':
                escaped += "&amp;";
                break;
            case '<':
                escaped += "&lt;";
                break;
            case '>':
                escaped += "&gt;";
                break;
            case '"':
                escaped += "&quot;";
                break;
            default:
                escaped += c;
        }
    }
    return escaped;
}

}  // namespace osmroute
