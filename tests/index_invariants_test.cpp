#include <gmock/gmock.h>

#include <cstring>

#include "index/index.hpp"
#include "support/dice.hpp"
#include "support/random_map.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

/// A map whose sections can be changed without its checksums showing it.
class TamperedIndex : public testing::Test {
  protected:
    TamperedIndex() {
        prepare({.inputs = {folder_.write("a.osm", random_map({.side = 14}).xml())},
                 .output = folder_ / "a.roads",
                 .profiles = {"car"},
                 .label_bytes = 50'000});
    }

    template <class T>
    void expect_rejected(Section<T> section, const std::type_identity_t<std::function<void(std::span<T>)>>& change) {
        const MapFile sound = MapFile::open(folder_ / "a.roads");
        std::string bytes = read_file(sound.path());
        const std::span<std::byte> all = std::as_writable_bytes(std::span(bytes));
        std::vector table(sound.table().begin(), sound.table().end());
        layout::Entry& entry = *std::ranges::find(table, std::string_view(section.name), &layout::Entry::label);
        ASSERT_GT(entry.size, 0U) << section.name;
        change({reinterpret_cast<T*>(all.data() + entry.offset), entry.size / sizeof(T)});

        entry.checksum = layout::checksum(all.subspan(entry.offset, entry.size));
        const std::span<const std::byte> table_bytes = std::as_bytes(std::span(table));
        std::ranges::copy(table_bytes, all.last(table_bytes.size()).begin());
        layout::Header header;
        std::memcpy(&header, all.data(), sizeof header);
        header.table_checksum = layout::checksum(table_bytes);
        header.checksum = layout::checksum(header);
        std::memcpy(all.data(), &header, sizeof header);

        const Map map(folder_.write("tampered.roads", bytes));
        EXPECT_THAT(error_of(ErrorCode::bad_map, [&] { map.verify(); }), testing::HasSubstr("breaks the rule"))
            << section.name;
    }

    /// Any element but the last, which may only close the offsets.
    template <class T>
    T& any_of(std::span<T> elements) {
        return elements[dice_.below(static_cast<int>(elements.size()) - 1)];
    }

  private:
    TempFolder folder_;
    Dice dice_{1};
};

constexpr int kRounds = 15;

TEST_F(TamperedIndex, WrongWeightsAndTotalsAreRejected) {
    for (int round = 0; round < kRounds; ++round) {
        expect_rejected(section::kLabels, [&](auto labels) { any_of(labels) -= 1; });
        expect_rejected(section::kLowArcs, [&](auto arcs) { any_of(arcs).weight -= 1; });
        expect_rejected(section::kHubArcs, [&](auto arcs) { any_of(arcs).length.count += 1; });
        expect_rejected(section::kHubArcs, [&](auto arcs) { any_of(arcs).duration.count += 1; });
    }
}

TEST_F(TamperedIndex, ABrokenTreeIsRejected) {
    for (int round = 0; round < kRounds; ++round) {
        expect_rejected(section::kIndexVertices, [&](auto vertices) { std::swap(any_of(vertices), vertices.back()); });
        expect_rejected(section::kLowVertices, [&](auto lows) { any_of(lows).slot += 1; });
        expect_rejected(section::kLowArcs, [&](auto arcs) { any_of(arcs).is_last_of_tail ^= 1; });
        expect_rejected(section::kHubs, [&](auto hubs) { any_of(hubs).depth += 1; });
        expect_rejected(section::kHubs, [&](auto hubs) { any_of(hubs).run += 1; });
    }
    expect_rejected(section::kIndexSummary, [](auto summary) { summary.front().depth_count = 1; });
}

TEST_F(TamperedIndex, NumbersThatLeadOutsideTheirArraysAreRejected) {
    constexpr std::uint32_t kFar = 1 << 30;
    for (int round = 0; round < kRounds; ++round) {
        expect_rejected(section::kIndexedVertices, [&](auto numbers) { any_of(numbers) = IndexedVertex{kFar}; });
        expect_rejected(section::kGates, [&](auto gates) { any_of(gates) = HubId{kFar}; });
        expect_rejected(section::kCells, [&](auto cells) { any_of(cells).parent = HubId{kFar}; });
        expect_rejected(section::kCells, [&](auto cells) { any_of(cells).first_gate = kFar; });
        expect_rejected(section::kHubs, [&](auto hubs) { any_of(hubs).first_arc[0] = kFar; });
        expect_rejected(section::kHubs, [&](auto hubs) { any_of(hubs).first_block = kFar; });
        expect_rejected(section::kHubArcs, [&](auto arcs) { any_of(arcs).head = HubId{kFar}; });
        expect_rejected(section::kHubArcs, [&](auto arcs) { any_of(arcs).recipe = Recipe{kSplitFlag | kFar}; });
        expect_rejected(section::kLowVertices, [&](auto lows) { any_of(lows).first_arc[1] = kFar; });
    }
    expect_rejected(section::kLowArcBases, [](auto bases) { bases.front()[kSourceSide] = ArcNumber{1} << 32; });
    expect_rejected(section::kLowRecipes, [](auto recipes) { std::ranges::fill(recipes, 0xFFFF); });
    expect_rejected(section::kFirstLongRecipe, [&](auto firsts) { std::ranges::fill(firsts, kFar); });
    expect_rejected(section::kLabelArcs, [](auto arcs) { std::ranges::fill(arcs, 255); });
}

}  // namespace
}  // namespace osmroute::test
