#pragma once

#include <cstdint>
#include <vector>

#include "index/hierarchy.hpp"
#include "index/recipe.hpp"

namespace osmroute {

/// Writes the recipe of each link that is asked for, from those of its two halves.
class RecipeBook {
  public:
    /// The recipes take the place of the customization's middles.
    RecipeBook(const TurnGraph& graph, const EliminationTree& tree, const Hierarchy& hierarchy,
               Customization& customization);

    /// `link` is one of `lower`'s.
    Recipe recipe(Rank lower, std::uint32_t link, Side side);

    [[nodiscard]] std::span<const Split> splits() const { return splits_; }

  private:
    Recipe write(Rank lower, std::uint32_t link, Side side);

    const TurnGraph& graph_;
    const EliminationTree& tree_;
    const Hierarchy& hierarchy_;
    Customization& customization_;
    std::vector<Split> splits_;
};

}  // namespace osmroute
