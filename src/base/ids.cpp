#include "base/ids.hpp"

#include <fmt/core.h>
#include <osmroute/error.hpp>

namespace osmroute {

void refuse_too_many(const char* what, std::size_t count) {
    throw Error(ErrorCode::bad_input,
                fmt::format("the input has {} {}, more than one map can number; prepare it in parts", count, what));
}

}  // namespace osmroute
