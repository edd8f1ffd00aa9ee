#include "index/many_to_many.hpp"

#include <algorithm>

namespace osmroute {
namespace {

/// With this many points on the other side, many levels of a climb are the best to one of them.
constexpr std::size_t kManyPoints = 24;

/// False if the seeds need more than one climb.
bool start_once(Climb& climb, Seeds seeds) {
    if (seeds.empty()) return false;
    climb.start(seeds);
    return seeds.empty();
}

void finish(Climb& climb, const MinPlusKernels& kernels, bool expects_many) {
    climb.sweep(Climb::Wants::ways);
    climb.spread(climb.hub_levels(), kNoSum, kernels);
    if (expects_many) climb.find_owners(kernels);
}

}  // namespace

void ManyToMany::climb_targets(std::span<const Seeds> targets, bool expects_many) {
    constexpr std::uint32_t kGroup = 16;

    std::vector<VertexId> vertices;
    for (std::uint32_t first = 0; first < targets.size(); first += kGroup) {
        const std::span<const Seeds> group =
            targets.subspan(first, std::min<std::size_t>(kGroup, targets.size() - first));
        vertices.clear();
        for (const Seeds& seeds : group) {
            if (!seeds.empty()) vertices.push_back(seeds.front().vertex);
        }
        Climb::prefetch_runs(index_, vertices);
        const std::size_t started = sorted_.size();
        for (std::uint32_t number = first; number < first + group.size(); ++number) {
            if (start_once(climbs_[number], targets[number])) {
                sorted_.push_back({climbs_[number].place_in_tree(), number, 0});
            } else {
                irregular_.push_back(number);
            }
        }
        for (const Target& target : std::span(sorted_).subspan(started))
            finish(climbs_[target.number], kernels_, expects_many);
    }
}

ManyToMany::ManyToMany(const Index& index, std::span<const Seeds> targets, std::size_t source_count)
    : index_(index),
      target_count_(targets.size()),
      climbs_(targets.size(), Climb(index, kTargetSide)),
      locks_(targets.size()),
      tallies_(0) {
    climb_targets(targets, source_count >= kManyPoints);
    std::ranges::sort(sorted_, {}, [](const Target& target) { return std::pair(target.place_in_tree, target.number); });
    block_starts_.assign(blocks_for(sorted_.size()) + 1, 0);
    for (std::size_t place = 0; place < sorted_.size(); ++place) {
        const Climb& climb = climbs_[sorted_[place].number];
        if (place > 0)
            sorted_[place].shared_with_previous =
                static_cast<std::uint32_t>(climb.levels_shared_with(climbs_[sorted_[place - 1].number]));
        std::size_t& end = block_starts_[place / kBlock + 1];
        end = std::max(end, block_starts_[place / kBlock] + climb.levels() * kBlock);
    }
    // The blocks start on a cache line, so that each level of one is a single line.
    weights_.assign(block_starts_.back() + kBlock, kUnreachable);
    const std::size_t skew = kBlock - reinterpret_cast<std::uintptr_t>(weights_.data()) / sizeof(Weight) % kBlock;
    for (std::size_t& start : block_starts_) start += skew;
    tallies_ = RememberedTallies(weights_.size());
    for (std::size_t place = 0; place < sorted_.size(); ++place) {
        const Climb& climb = climbs_[sorted_[place].number];
        Weight* const lane = weights_.data() + number_of(place, 0);
        for (std::size_t level = 0; level < climb.levels(); ++level) lane[level * kBlock] = climb.weight_at(level);
    }
}

Tally ManyToMany::work_out_tally(std::size_t place, std::size_t level) const {
    const std::scoped_lock lock(locks_[sorted_[place].number]);
    return Tally::of(climbs_[sorted_[place].number].totals_at(level));
}

ManyToMany::Row::Row(const ManyToMany& targets)
    : many_(targets),
      climb_(targets.index_, kSourceSide),
      shared_(blocks_for(targets.sorted_.size()) * kBlock),
      minima_(blocks_for(targets.sorted_.size())),
      unknown_places_(shared_.size() + 1),
      cells_(targets.target_count_) {}

// Going outward from the source's own place, the shared levels can only shrink.
void ManyToMany::Row::count_shared_levels() {
    const std::vector<Target>& sorted = many_.sorted_;
    const auto own = static_cast<std::size_t>(
        std::ranges::lower_bound(sorted, climb_.place_in_tree(), {}, &Target::place_in_tree) - sorted.begin());
    const auto ask = [&](std::size_t place) {
        return static_cast<std::uint32_t>(climb_.levels_shared_with(many_.climbs_[sorted[place].number]));
    };
    std::uint32_t shared = 0;
    for (std::size_t place = own; place < sorted.size(); ++place) {
        shared_[place] = shared = place == own ? ask(place) : std::min(shared, sorted[place].shared_with_previous);
    }
    for (std::size_t place = own; place-- > 0;) {
        shared_[place] = shared =
            place + 1 == own ? ask(place) : std::min(shared, sorted[place + 1].shared_with_previous);
    }
}

void ManyToMany::Row::work_out_totals() {
    const auto level_of = [&](std::size_t place) { return minima_[place / kBlock].first_levels[place % kBlock]; };
    queue_.clear();
    std::size_t unknown = 0;
    for (std::uint32_t place = 0; place < many_.sorted_.size(); ++place) {
        if (minima_[place / kBlock].weights[place % kBlock] == kNoSum) continue;
        const std::size_t level = level_of(place);
        if (!std::exchange(totals_[level].is_expected, true)) climb_.expect_totals_at(level, queue_);
        unknown_places_[unknown] = place;
        unknown += many_.tallies_.find(many_.number_of(place, level)).bits == 0 ? 1 : 0;
    }
    const std::span<const std::uint32_t> places(unknown_places_.data(), unknown);
    for (const std::uint32_t place : places) {
        const std::scoped_lock lock(many_.locks_[many_.sorted_[place].number]);
        many_.climbs_[many_.sorted_[place].number].expect_totals_at(level_of(place), queue_);
    }
    queue_.work_out();
    for (const std::uint32_t place : places)
        many_.tallies_.remember(many_.number_of(place, level_of(place)), many_.work_out_tally(place, level_of(place)));
}

inline ManyToMany::Cell ManyToMany::Row::meet_at(std::size_t place, std::size_t level) {
    Known& up = totals_[level];
    if (!up.is_known) [[unlikely]] {
        const Totals totals = climb_.totals_at(level);
        up = {totals.length.count, totals.duration.count, true, true};
    }
    const Tally down =
        many_.tallies_.find_or(many_.number_of(place, level), [&] { return many_.work_out_tally(place, level); });
    return {Cell::Status::reached, up.length + down.length().count, up.duration + down.duration().count};
}

ManyToMany::Cell ManyToMany::Row::break_tie(std::size_t place, std::size_t first_level, std::size_t last_level,
                                            Weight weight) {
    Cell best = meet_at(place, first_level);
    for (std::size_t level = first_level + 1; level <= last_level; ++level) {
        const Weight up = climb_.weight_at(level);
        const Weight down = many_.weights_[many_.number_of(place, level)];
        if (up + down != weight || std::max(up, down) == kUnreachable) continue;
        const Cell cell = meet_at(place, level);
        if (std::pair(cell.length, cell.duration) < std::pair(best.length, best.duration)) best = cell;
    }
    return best;
}

std::span<const ManyToMany::Cell> ManyToMany::Row::measure(Seeds source) {
    if (!start_once(climb_, std::move(source))) {
        std::ranges::fill(cells_, Cell{Cell::Status::ask_separately, 0, 0});
        return cells_;
    }
    finish(climb_, many_.kernels_, cells_.size() >= kManyPoints);
    for (const std::uint32_t number : many_.irregular_) cells_[number].status = Cell::Status::ask_separately;
    levels_.resize(climb_.levels());
    std::size_t reached = 0;
    for (std::uint32_t level = 0; level < climb_.levels(); ++level) {
        levels_[reached] = {level, climb_.weight_at(level)};
        reached += climb_.weight_at(level) < kUnreachable ? 1 : 0;
    }
    totals_.assign(climb_.levels(), {});
    count_shared_levels();

    const std::vector<Target>& sorted = many_.sorted_;
    for (std::size_t block = 0; block < minima_.size(); ++block) {
        many_.kernels_.meet_block({levels_.data(), reached}, many_.weights_.data() + many_.block_starts_[block],
                                  &shared_[block * kBlock], minima_[block]);
    }
    work_out_totals();
    for (std::size_t first = 0; first < sorted.size(); first += kBlock) {
        const BlockMinima& minima = minima_[first / kBlock];
        for (std::size_t lane = 0; lane < std::min(kBlock, sorted.size() - first); ++lane) {
            Cell& cell = cells_[sorted[first + lane].number];
            if (minima.weights[lane] == kNoSum) {
                cell.status = Cell::Status::unreachable;
            } else if (minima.first_levels[lane] == minima.last_levels[lane]) {
                cell = meet_at(first + lane, minima.first_levels[lane]);
            } else {
                cell =
                    break_tie(first + lane, minima.first_levels[lane], minima.last_levels[lane], minima.weights[lane]);
            }
        }
    }
    return cells_;
}

}  // namespace osmroute
