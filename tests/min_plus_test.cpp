#include "index/min_plus.hpp"

#include <gtest/gtest.h>

#include "support/dice.hpp"

namespace osmroute::test {
namespace {

/// Small enough to tie, as large as they come, or unreachable.
std::vector<Weight> any_weights(std::size_t count, Dice& dice) {
    std::vector<Weight> weights(count);
    const double unreachable = dice.pick(std::array{0.0, 0.3, 1.0});
    for (Weight& weight : weights) {
        const auto small = static_cast<Weight>(dice.below(8));
        weight = dice.chance(unreachable) ? kUnreachable : (dice.chance(0.3) ? kUnreachable - 1 - small : small);
    }
    return weights;
}

Weight any_reachable(Dice& dice) { return std::min(any_weights(1, dice).front(), kUnreachable - 1); }

/// `answer(kernels, dice, size)` makes up an input from the dice, and gives all that the kernel makes of it.
void expect_scalar_answers(const auto& answer) {
    const MinPlusKernels& scalar = min_plus_kernels().back();
    ASSERT_EQ(scalar.name, "scalar");
    ASSERT_GT(min_plus_kernels().size(), 1U);
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        const auto answer_of = [&](const MinPlusKernels& kernels) {
            Dice dice(seed);
            return answer(kernels, dice, seed % 6 * kBlock);
        };
        for (const MinPlusKernels& kernels : min_plus_kernels())
            ASSERT_EQ(answer_of(kernels), answer_of(scalar)) << kernels.name << ", seed " << seed;
    }
}

TEST(Kernels, MergeLabelsAlike) {
    expect_scalar_answers([](const MinPlusKernels& kernels, Dice& dice, std::size_t size) {
        std::vector<std::vector<Weight>> labels(dice.below(5));
        std::vector<LabelTerm> terms;
        for (std::vector<Weight>& label : labels) {
            label = any_weights((1 + dice.below(7)) * kBlock, dice);
            terms.push_back({label.data(), static_cast<std::uint32_t>(label.size()), any_reachable(dice)});
        }
        std::vector<Weight> merged(size);
        kernels.merge_labels(terms, size, merged.data());
        std::vector<std::uint32_t> owners(size);
        kernels.find_owners(terms, merged.data(), size, owners.data());
        return std::pair(merged, owners);
    });
}

TEST(Kernels, FindTheLeastSumAlike) {
    expect_scalar_answers([](const MinPlusKernels& kernels, Dice& dice, std::size_t size) {
        const std::vector<Weight> both = any_weights(2 * size, dice);
        return kernels.least_sum(both.data(), both.data() + size, size);
    });
}

TEST(Kernels, MeetABlockAlike) {
    expect_scalar_answers([](const MinPlusKernels& kernels, Dice& dice, std::size_t size) {
        std::vector<LevelWeight> source;
        for (std::uint32_t level = 0; level < size; level += 1 + dice.below(3))
            source.push_back({level, any_reachable(dice)});
        const std::vector<Weight> targets = any_weights(size * kBlock, dice);
        std::array<std::uint32_t, kBlock> common{};
        for (std::uint32_t& levels : common) levels = dice.below(static_cast<int>(size) + 1);
        BlockMinima minima{};
        kernels.meet_block(source, targets.data(), common.data(), minima);
        return std::array{minima.weights, minima.first_levels, minima.last_levels};
    });
}

TEST(Kernels, ExtendALabelAlike) {
    expect_scalar_answers([](const MinPlusKernels& kernels, Dice& dice, std::size_t size) {
        std::array<std::vector<Key>, 3> arrays;
        for (std::vector<Key>& keys : arrays) {
            for (const Weight weight : any_weights(size, dice)) keys.push_back(Key{weight} << 32 | dice.below(3));
        }
        kernels.extend_label(Key{any_reachable(dice)} << 32, arrays[0].data(), size, 7, arrays[1].data(),
                             arrays[2].data());
        return arrays;
    });
}

}  // namespace
}  // namespace osmroute::test
