#pragma once

#include <cstdint>
#include <vector>

#include "index/hierarchy.hpp"
#include "index/recipe.hpp"

namespace osmroute {

/// The recipe of each surviving link, made from those of its two halves, which survive too.
class RecipeBook {
  public:
    /// Writes the short recipes. They take the place of the customization's middles.
    RecipeBook(const TurnGraph& graph, const EliminationTree& tree, const Hierarchy& hierarchy,
               Customization& customization);

    /// The recipe, if it is short. Threads may ask at once.
    [[nodiscard]] Recipe short_recipe(LinkNumber link, Side side) const {
        return Recipe{raw(customization_.middles[link][side])};
    }

    /// Splits are numbered in the order in which they are asked for. `link` is one of `lower`'s.
    Recipe recipe(Rank lower, LinkNumber link, Side side);

    [[nodiscard]] std::span<const Split> splits() const { return splits_; }

  private:
    /// The tail and head of the link on that side.
    [[nodiscard]] std::array<Rank, 2> ends_of(Rank lower, LinkNumber link, Side side) const;
    /// A long one is `kSplitFlag` and its middle.
    [[nodiscard]] Recipe write_short(Rank lower, LinkNumber link, Side side) const;

    const TurnGraph& graph_;
    const EliminationTree& tree_;
    const Hierarchy& hierarchy_;
    Customization& customization_;
    std::vector<Split> splits_;
};

}  // namespace osmroute
