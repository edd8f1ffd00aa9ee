#pragma once

#include <boost/core/noinit_adaptor.hpp>

#include <memory>
#include <vector>

namespace osmroute {

/// For a large array that threads fill: they then share the cost of touching its pages.
template <class T>
using UninitializedVector = std::vector<T, boost::noinit_adaptor<std::allocator<T>>>;

}  // namespace osmroute
