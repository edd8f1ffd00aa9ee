#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "index/index.hpp"

namespace osmroute {

/// A label, and the weight of getting to its hub.
struct LabelTerm {
    const Weight* label;
    std::uint32_t size;
    Weight offset;
};

/// The weight from a source up to one of its ancestors.
struct LevelWeight {
    std::uint32_t level;
    Weight weight;
};

/// For each of a block of targets: the least weight, and the first and last level that give it.
struct BlockMinima {
    std::array<Weight, kBlock> weights;
    std::array<std::uint32_t, kBlock> first_levels;
    std::array<std::uint32_t, kBlock> last_levels;
};

/// Above any sum of two reachable weights.
inline constexpr Weight kNoSum = ~Weight{0};

/// Above the number of any term.
inline constexpr std::uint32_t kOneOwner = 1 << 16;

/// The index's inner loops for one instruction set. All sizes are whole blocks.
struct MinPlusKernels {
    std::string_view name;
    /// `out[i]` becomes the least `offset + label[i]` of the terms, or `kUnreachable`.
    void (*merge_labels)(std::span<const LabelTerm> terms, std::size_t size, Weight* out);
    /// `out[i]` becomes the sum of `kOneOwner` and the number of each term that gives `merged[i]`.
    void (*find_owners)(std::span<const LabelTerm> terms, const Weight* merged, std::size_t size, std::uint32_t* out);
    /// The least `a[i] + b[i]` where both are reachable, or `kNoSum`.
    Weight (*least_sum)(const Weight* a, const Weight* b, std::size_t size);
    /// One source against a block of targets, whose weights are interleaved level by level. Target `t` meets the
    /// source only below level `common[t]`. The source's levels ascend.
    void (*meet_block)(std::span<const LevelWeight> source, const Weight* targets, const std::uint32_t* common,
                       BlockMinima& out);
    /// Where `arc + head[i]` beats `keys[i]`, it goes there and `choice` goes into `choices[i]`.
    void (*extend_label)(Key arc, const Key* head, std::size_t size, Key choice, Key* keys, Key* choices);
};

/// Those that this processor runs: the fastest first, the scalar ones last.
std::span<const MinPlusKernels> min_plus_kernels();

}  // namespace osmroute
