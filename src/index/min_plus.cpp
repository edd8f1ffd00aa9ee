#include "index/min_plus.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

// Each loop is written once over the compiler's vector types, and compiled for each instruction set. Highway does
// the same, but loading its library takes longer than a whole osm-route process.
namespace osmroute {
namespace {

template <class T, std::size_t Bytes>
struct VectorOf {
    using Type [[gnu::vector_size(Bytes), gnu::aligned(alignof(T)), gnu::may_alias]] = T;
};

template <class T>
struct VectorOf<T, 0> {
    using Type = T;
};

/// `Bytes` is the width of a register, or 0 for plain numbers. Vectors are never passed by value, as their calling
/// convention depends on the instruction set.
template <std::size_t Bytes>
struct Loops {
    using Weights = typename VectorOf<Weight, Bytes>::Type;
    using Keys = typename VectorOf<Key, Bytes>::Type;
    static constexpr std::size_t kLanes = std::max<std::size_t>(Bytes / sizeof(Weight), 1);
    static constexpr std::size_t kKeyLanes = std::max<std::size_t>(Bytes / sizeof(Key), 1);

    [[gnu::always_inline]] static void merge_labels(std::span<const LabelTerm> terms, std::size_t size, Weight* out) {
        for (std::size_t i = 0; i < size; i += kLanes) *reinterpret_cast<Weights*>(out + i) = Weights{} + kUnreachable;
        for (const LabelTerm term : terms) {
            const std::size_t end = std::min<std::size_t>(size, term.size);
            for (std::size_t i = 0; i < end; i += kLanes) {
                const Weights sum = *reinterpret_cast<const Weights*>(term.label + i) + term.offset;
                const Weights least = *reinterpret_cast<Weights*>(out + i);
                *reinterpret_cast<Weights*>(out + i) = sum < least ? sum : least;
            }
        }
    }

    [[gnu::always_inline]] static void find_owners(std::span<const LabelTerm> terms, const Weight* merged,
                                                   std::size_t size, std::uint32_t* out) {
        std::fill_n(out, size, 0);
        std::uint32_t code = kOneOwner;
        for (const LabelTerm term : terms) {
            const std::size_t end = std::min<std::size_t>(size, term.size);
            for (std::size_t i = 0; i < end; i += kLanes) {
                const Weights sum = *reinterpret_cast<const Weights*>(term.label + i) + term.offset;
                const Weights codes = *reinterpret_cast<Weights*>(out + i);
                *reinterpret_cast<Weights*>(out + i) =
                    sum == *reinterpret_cast<const Weights*>(merged + i) ? codes + code : codes;
            }
            ++code;
        }
    }

    [[gnu::always_inline]] static Weight least_sum(const Weight* a, const Weight* b, std::size_t size) {
        Weights least = Weights{} + kNoSum;
        for (std::size_t i = 0; i < size; i += kLanes) {
            const Weights x = *reinterpret_cast<const Weights*>(a + i);
            const Weights y = *reinterpret_cast<const Weights*>(b + i);
            const Weights sum = (x + y) | (0U - (((x + 1U) | (y + 1U)) >> 31));
            least = sum < least ? sum : least;
        }
        std::array<Weight, kLanes> lanes;
        std::memcpy(lanes.data(), &least, sizeof least);
        Weight result = kNoSum;
        for (const Weight lane : lanes) result = std::min(result, lane);
        return result;
    }

    [[gnu::always_inline]] static void meet_block(std::span<const LevelWeight> source, const Weight* targets,
                                                  const std::uint32_t* common, BlockMinima& out) {
        const std::uint32_t end = *std::max_element(common, common + kBlock);
        for (std::size_t lane = 0; lane < kBlock; lane += kLanes) {
            const Weights last_shared = *reinterpret_cast<const Weights*>(common + lane) - 1U;
            Weights least = Weights{} + kNoSum;
            Weights first{};
            Weights last{};
            for (const LevelWeight up : source) {
                if (up.level >= end) break;
                const Weights level = Weights{} + up.level;
                const Weights down = *reinterpret_cast<const Weights*>(targets + up.level * kBlock + lane);
                // All ones where the target is unreachable or the level not shared. GCC would take a pair of conditions
                // lane by lane.
                const Weights sum = (down + up.weight) | (0U - (((down + 1U) | (last_shared - level)) >> 31));
                first = sum < least ? level : first;
                last = sum <= least ? level : last;
                least = sum < least ? sum : least;
            }
            *reinterpret_cast<Weights*>(out.weights.data() + lane) = least;
            *reinterpret_cast<Weights*>(out.first_levels.data() + lane) = first;
            *reinterpret_cast<Weights*>(out.last_levels.data() + lane) = last;
        }
    }

    [[gnu::always_inline]] static void extend_label(Key arc, const Key* head, std::size_t size, Key choice, Key* keys,
                                                    Key* choices) {
        for (std::size_t i = 0; i < size; i += kKeyLanes) {
            const Keys sum = *reinterpret_cast<const Keys*>(head + i) + arc;
            const Keys least = *reinterpret_cast<Keys*>(keys + i);
            const Keys chosen = *reinterpret_cast<Keys*>(choices + i);
            *reinterpret_cast<Keys*>(choices + i) = sum < least ? Keys{} + choice : chosen;
            *reinterpret_cast<Keys*>(keys + i) = sum < least ? sum : least;
        }
    }
};

template <auto Loop>
struct Compiled;

template <class Result, class... Arguments, Result (*Loop)(Arguments...)>
struct Compiled<Loop> {
    static Result baseline(Arguments... arguments) { return Loop(arguments...); }
#ifdef __x86_64__
    [[gnu::target("avx2")]] static Result avx2(Arguments... arguments) { return Loop(arguments...); }
    [[gnu::target("avx512f")]] static Result avx512(Arguments... arguments) { return Loop(arguments...); }
#endif
};

#define OSMROUTE_KERNELS(name, set, bytes)                                                         \
    MinPlusKernels {                                                                               \
        name, Compiled<Loops<bytes>::merge_labels>::set, Compiled<Loops<bytes>::find_owners>::set, \
            Compiled<Loops<bytes>::least_sum>::set, Compiled<Loops<bytes>::meet_block>::set,       \
            Compiled<Loops<bytes>::extend_label>::set                                              \
    }

std::vector<MinPlusKernels> find_kernels() {
    std::vector<MinPlusKernels> kernels;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f")) kernels.push_back(OSMROUTE_KERNELS("AVX-512", avx512, 64));
    if (__builtin_cpu_supports("avx2")) kernels.push_back(OSMROUTE_KERNELS("AVX2", avx2, 32));
#endif
    kernels.push_back(OSMROUTE_KERNELS("128-bit", baseline, 16));
    kernels.push_back(OSMROUTE_KERNELS("scalar", baseline, 0));
    return kernels;
}

}  // namespace

std::span<const MinPlusKernels> min_plus_kernels() {
    static const std::vector<MinPlusKernels> kernels = find_kernels();
    return kernels;
}

}  // namespace osmroute
