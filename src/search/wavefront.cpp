#include "search/wavefront.hpp"

namespace osmroute {

void Wavefront::Band::grow() { room.resize(2 * room.size() + 64); }

void Wavefront::reset(int width_bits) {
    // A run that threw has left entries. No label is written without one, so taking them finds all that were.
    while (take_next()) {
    }
    for (const std::size_t block : touched_blocks_) {
        std::fill_n(labels_.data() + block * kBlockSize, kBlockSize, 0);
        is_touched_[block] = false;
    }
    touched_blocks_.clear();
    current_ = last_ = 0;
    width_bits_ = width_bits;
}

void Wavefront::offer_later(VertexId vertex, std::int64_t weight, std::uint32_t value) {
    if (weight >= kNoValue || !would_improve(vertex, weight, value)) return;
    later_.push(static_cast<Weight>(weight), vertex);
    labels_[raw(vertex)] = label_of(weight, value);
}

bool Wavefront::take_next() {
    for (;; ++current_) {
        if (current_ > last_) {
            if (later_.empty()) return false;
            current_ = last_ = later_.least_key() >> width_bits_;
        }
        Band& band = bands_[current_ % kBands];
        while (!later_.empty() && later_.least_key() >> width_bits_ == current_) {
            band.make_room();
            const auto due = later_.pop();
            band.add_if(true, {due.value, due.key});
        }
        if (band.size > 0) break;
    }
    std::swap(taken_, bands_[current_ % kBands]);
    bands_[current_ % kBands].size = 0;
    bool* const is_touched = is_touched_.data();
    const std::uint64_t* const labels = labels_.data();
    Entry* kept = taken_.room.data();
    for (const Entry entry : taken_.entries()) {
        if (const std::size_t block = raw(entry.vertex) / kBlockSize; !is_touched[block]) [[unlikely]] {
            touched_blocks_.push_back(block);
            is_touched[block] = true;
        }
        *kept = entry;
        kept += static_cast<std::size_t>(~labels[raw(entry.vertex)] >> 32 == entry.weight);
    }
    taken_.size = static_cast<std::size_t>(kept - taken_.room.data());
    return true;
}

}  // namespace osmroute
