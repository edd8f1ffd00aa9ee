#pragma once

#include <osmroute/error.hpp>
#include <osmroute/search/detail/zeroed_array.hpp>
#include <osmroute/search/graph.hpp>

#include <cstddef>
#include <string>
#include <unordered_map>

namespace osmroute::detail {

/// What a search knows of each vertex. A slot that was never written is all zero.
template <Graph G, class Slot>
class Labels {
  public:
    explicit Labels(const G& /*graph*/) {}

    Slot& operator[](const typename G::Vertex& vertex) { return slots_[vertex]; }
    const Slot& operator[](const typename G::Vertex& vertex) const { return slots_.at(vertex); }
    void check(const typename G::Vertex& /*vertex*/) const {}
    void release_unused() { slots_.clear(); }

  private:
    std::unordered_map<typename G::Vertex, Slot> slots_;
};

template <NumberedGraph G, class Slot>
class Labels<G, Slot> {
  public:
    explicit Labels(const G& graph) : count_(graph.vertex_count()), slots_(count_) {}

    Slot& operator[](typename G::Vertex vertex) { return slots_[static_cast<std::size_t>(vertex)]; }
    const Slot& operator[](typename G::Vertex vertex) const { return slots_[static_cast<std::size_t>(vertex)]; }

    void check(typename G::Vertex vertex) const {
        if (static_cast<std::size_t>(vertex) < count_) return;
        throw Error(ErrorCode::bad_request, "unknown vertex " + std::to_string(static_cast<long long>(vertex)) +
                                                ": the graph has " + std::to_string(count_) + ", numbered from 0");
    }

    void release_unused() {}

  private:
    std::size_t count_;
    ZeroedArray<Slot> slots_;
};

}  // namespace osmroute::detail
