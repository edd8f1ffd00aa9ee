#include "index/recipe_book.hpp"

namespace osmroute {
namespace {

/// Above the two bits that say which sides of a link survive, two say which have their split.
constexpr std::uint8_t split_flag(Side side) { return static_cast<std::uint8_t>(4U << side); }

}  // namespace

RecipeBook::RecipeBook(const TurnGraph& graph, const EliminationTree& tree, const Hierarchy& hierarchy,
                       Customization& customization)
    : graph_(graph), tree_(tree), hierarchy_(hierarchy), customization_(customization) {
    checked_id<Recipe>(2 * tree.size(), "vertices");
    tree.bottom_up([&](Rank first, Rank last) {
        for (const Rank rank : IdRange(first, next(last))) {
            for (const Side side : kSides) {
                customization.for_each_survivor(
                    hierarchy.first_link[rank], hierarchy.first_link[next(rank)], side, [&](LinkNumber link) {
                        customization.middles[link][side] = Rank{raw(write_short(rank, link, side))};
                    });
            }
        }
    });
}

std::array<Rank, 2> RecipeBook::ends_of(Rank lower, LinkNumber link, Side side) const {
    const Rank upper = hierarchy_.uppers[link];
    return side == kSourceSide ? std::array{lower, upper} : std::array{upper, lower};
}

Recipe RecipeBook::write_short(Rank lower, LinkNumber link, Side side) const {
    const auto [tail, head] = ends_of(lower, link, side);
    const Rank middle = customization_.middles[link][side];
    if (middle == Customization::kOriginalArc) {
        const std::span<const Arc> arcs = graph_.out(tree_.vertices[tail]);
        const auto turn = &graph_.arc_between(tree_.vertices[tail], tree_.vertices[head]) - arcs.data();
        return Recipe{1U << turn_bits(arcs.size()) | static_cast<std::uint32_t>(turn)};
    }
    const LinkNumber to_lower = hierarchy_.link_to(middle, lower);
    const LinkNumber to_upper = hierarchy_.link_after(to_lower, hierarchy_.uppers[link]);
    const std::uint32_t first = raw(short_recipe(side == kSourceSide ? to_lower : to_upper, kTargetSide));
    const std::uint64_t second = raw(short_recipe(side == kSourceSide ? to_upper : to_lower, kSourceSide));
    const int first_bits = static_cast<int>(std::bit_width(first)) - 1;
    const std::uint64_t joined = second << first_bits | (first ^ 1U << first_bits);
    return static_cast<Recipe>(joined < kSplitFlag ? joined : kSplitFlag | raw(middle));
}

Recipe RecipeBook::recipe(Rank lower, LinkNumber link, Side side) {
    const Recipe stored = short_recipe(link, side);
    if (!is_split(stored) || (customization_.survivors[link] & split_flag(side)) != 0) return stored;
    const auto [tail, head] = ends_of(lower, link, side);
    const Rank middle{raw(stored) ^ kSplitFlag};
    const Recipe first = recipe(middle, hierarchy_.link_to(middle, tail), kTargetSide);
    const Recipe second = recipe(middle, hierarchy_.link_to(middle, head), kSourceSide);
    checked_id<Recipe>(2 * splits_.size(), "long shortcuts");
    customization_.middles[link][side] = static_cast<Rank>(kSplitFlag | splits_.size());
    customization_.survivors[link] |= split_flag(side);
    splits_.push_back({first, tree_.vertices[middle], second});
    return short_recipe(link, side);
}

}  // namespace osmroute
