#include "search/wavefront.hpp"

namespace osmroute {

void Wavefront::Band::grow() { room.resize(2 * room.size() + 64); }

void Wavefront::reset(int width_bits) {
    // A run that threw has left entries, and their labels are found by taking them.
    while (take_next()) {
    }
    for (std::size_t block = 0; block < is_touched_.size(); ++block) {
        if (std::exchange(is_touched_[block], 0) != 0) std::fill_n(labels_.data() + block * kBlockSize, kBlockSize, 0);
    }
    current_ = last_ = 0;
    width_bits_ = width_bits;
}

void Wavefront::offer_later(VertexId vertex, std::int64_t weight, std::uint32_t value) {
    if (weight >= kNoValue || !would_improve(vertex, weight, value)) return;
    labels_[raw(vertex)] = label_of(weight, value);
    later_.push(static_cast<Weight>(weight), vertex);
}

bool Wavefront::take_next() {
    for (;; ++current_) {
        if (current_ > last_) {
            if (later_.empty()) return false;
            current_ = last_ = later_.least_key() >> width_bits_;
        }
        Band& band = bands_[current_ % kBands];
        while (!later_.empty() && later_.least_key() >> width_bits_ == current_) {
            const auto due = later_.pop();
            band.add_if(true, {due.value, due.key});
        }
        if (band.size > 0) break;
    }
    std::swap(taken_, bands_[current_ % kBands]);
    bands_[current_ % kBands].size = 0;
    std::uint8_t* const is_touched = is_touched_.data();
    const std::uint64_t* const labels = labels_.data();
    Entry* kept = taken_.room.data();
    for (const Entry entry : taken_.entries()) {
        is_touched[raw(entry.vertex) / kBlockSize] = 1;
        *kept = entry;
        kept += static_cast<std::size_t>(~labels[raw(entry.vertex)] >> 32 == entry.weight);
    }
    taken_.size = static_cast<std::size_t>(kept - taken_.room.data());
    return true;
}

}  // namespace osmroute
