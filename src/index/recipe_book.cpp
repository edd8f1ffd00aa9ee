#include "index/recipe_book.hpp"

namespace osmroute {
namespace {

/// Above the two bits that say which sides of a link survive, two say which have their recipe.
constexpr std::uint8_t written_flag(Side side) { return static_cast<std::uint8_t>(4U << side); }

}  // namespace

RecipeBook::RecipeBook(const TurnGraph& graph, const EliminationTree& tree, const Hierarchy& hierarchy,
                       Customization& customization)
    : graph_(graph), tree_(tree), hierarchy_(hierarchy), customization_(customization) {}

Recipe RecipeBook::recipe(Rank lower, std::uint32_t link, Side side) {
    Rank& stored = customization_.middles[link][side];
    if ((customization_.survivors[link] & written_flag(side)) == 0) {
        stored = Rank{raw(write(lower, link, side))};
        customization_.survivors[link] |= written_flag(side);
    }
    return Recipe{raw(stored)};
}

Recipe RecipeBook::write(Rank lower, std::uint32_t link, Side side) {
    const Rank upper = hierarchy_.upper.items[link];
    const Rank tail = side == kSourceSide ? lower : upper;
    const Rank head = side == kSourceSide ? upper : lower;
    const Rank middle = customization_.middles[link][side];
    if (middle == Customization::kOriginalArc) {
        const std::span<const Arc> arcs = graph_.out(tree_.vertices[tail]);
        const auto turn = &graph_.arc_between(tree_.vertices[tail], tree_.vertices[head]) - arcs.data();
        return Recipe{1U << turn_bits(arcs.size()) | static_cast<std::uint32_t>(turn)};
    }
    const Recipe first = recipe(middle, hierarchy_.link_to(middle, tree_.depths[tail]), kTargetSide);
    const Recipe second = recipe(middle, hierarchy_.link_to(middle, tree_.depths[head]), kSourceSide);
    const int first_bits = static_cast<int>(std::bit_width(raw(first))) - 1;
    const std::uint64_t joined = std::uint64_t{raw(second)} << first_bits | (raw(first) ^ 1U << first_bits);
    if (joined < kSplitFlag) return static_cast<Recipe>(joined);
    checked_id<Recipe>(2 * splits_.size(), "long shortcuts");
    splits_.push_back({first, tree_.vertices[middle], second});
    return static_cast<Recipe>(kSplitFlag | (splits_.size() - 1));
}

}  // namespace osmroute
