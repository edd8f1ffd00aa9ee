#include <osmroute/search/graph.hpp>

#include "index/climb.hpp"

namespace osmroute {

void TallyQueue::work_out() {
    if (index_ == nullptr) return;
    walk_arcs();
    load_labels();
}

void TallyQueue::walk_arcs() {
    const Index& index = *index_;
    std::erase_if(arcs_, [&](const WantedArc& arc) { return index.arc_tallies.find(arc.step.arc()).bits != 0; });
    shortcuts_.clear();
    for (const WantedArc& arc : arcs_) shortcuts_.push_back(arc.climb->shortcut_of(arc.step));
    tallies_.resize(arcs_.size());
    tally_all(index.graph, index.splits, shortcuts_, tallies_);
    for (std::size_t i = 0; i < arcs_.size(); ++i) index.arc_tallies.remember(arcs_[i].step.arc(), tallies_[i]);
}

// Follows them all an arc at a time, as far as a known tally. `Index::tally_toward` then finds its way in the cache.
void TallyQueue::load_labels() {
    const Index& index = *index_;
    const auto number_of = [&](const WantedLabel& label) {
        return Index::label_start(index.hubs[label.hub], label.side) + label.depth;
    };
    while (!labels_.empty()) {
        std::erase_if(labels_, [&](const WantedLabel& label) {
            prefetch(&index.label_arcs[number_of(label)]);
            return index.hubs[label.hub].depth == label.depth || index.label_tallies.find(number_of(label)).bits != 0;
        });
        for (WantedLabel& label : labels_) {
            label.hub = index.arc_toward(label.hub, label.side, label.depth).head;
            index.label_tallies.prefetch(number_of(label));
        }
    }
}

}  // namespace osmroute
