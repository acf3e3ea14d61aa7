// The solutions of the chapter "Parallel patterns", each held to the standard library or to a plain loop.

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <numeric>

#include "solution_fixture.h"

namespace ks::test {
namespace solutions::patterns {

class PatternsSolution : public Solution {};

TEST_F(PatternsSolution, TheHistogramCountsEveryPixelOnceInEachFrame) {
  open("24-histogram", {{"columns", "131"}, {"rows", "77"}, {"groups", "5"}}, 2);
  std::vector<std::uint32_t> counts(256);
  for (const std::uint8_t shade : read<std::uint8_t>(player, "shades")) ++counts[shade];
  EXPECT_LT(std::ranges::count(counts, 0U), 128);
  EXPECT_EQ(read<std::uint32_t>(player, "counts"), counts);
}

TEST_F(PatternsSolution, TheBoundsAreTheExtremesOfThePoints) {
  for (const char* groups : {"1", "7", "200"}) {
    open("25-reduction-across-groups", {{"count", "5003"}, {"groups", groups}});
    const auto points = read<Float4>(player, "points");
    const auto [left, right] = std::ranges::minmax(points, {}, [](const Float4& p) { return p[0]; });
    const auto [bottom, top] = std::ranges::minmax(points, {}, [](const Float4& p) { return p[1]; });
    EXPECT_LT(left[0], right[0]);
    EXPECT_THAT(read<float>(player, "bounds"), ElementsAre(left[0], bottom[1], right[0], top[1])) << groups;
  }
}

TEST_F(PatternsSolution, TheShadeIsTheExclusiveScanOfEachRay) {
  open("26-work-efficient-scan", {{"rays", "9"}});
  std::vector<int> sums = read<int>(player, "density");
  EXPECT_GT(std::ranges::min(sums), 0);
  for (auto ray = sums.begin(); ray != sums.end(); ray += 256) std::exclusive_scan(ray, ray + 256, ray, 0);
  EXPECT_EQ(read<int>(player, "shade"), sums);
}

TEST_F(PatternsSolution, CompactionKeepsTheWorthyBeadsInOrder) {
  using Bead = std::array<int, 4>;
  open("27-compaction", {{"count", "5003"}, {"level", "100"}, {"stitches", "64"}});
  const auto beads = read<Bead>(player, "beads");
  std::vector<Bead> kept;
  std::ranges::copy_if(beads, std::back_inserter(kept), [](const Bead& bead) { return bead[2] > 100; });
  EXPECT_THAT(std::ssize(kept), AllOf(::testing::Gt(500), ::testing::Lt(4500)));
  EXPECT_THAT(read<int>(player, "total"), ElementsAre(std::ssize(kept)));
  kept.resize(beads.size());
  EXPECT_EQ(read<Bead>(player, "kept"), kept);
}

TEST_F(PatternsSolution, EachPassOfTheRadixSortIsStable) {
  for (const int passes : {1, 4}) {
    open("28-radix-sort", {{"count", "1009"}, {"passes", std::to_string(passes)}, {"stitches", "64"}});
    const auto keys = read<std::uint32_t>(player, "keys");

    // A key's high bits are the place where it was dealt.
    std::vector<std::uint32_t> expected = keys;
    std::ranges::sort(expected);
    for (std::size_t i = 0; i < expected.size(); ++i) ASSERT_EQ(expected[i] >> 8, i);
    std::ranges::stable_sort(expected, {}, [&](std::uint32_t key) { return key % (1U << 2 * passes); });
    EXPECT_EQ(keys, expected) << passes << " passes";
  }
}

TEST_F(PatternsSolution, TheSparseProductEqualsTheDenseOne) {
  constexpr int kRows = 23 * 13;
  open("29-sparse-product", {{"across", "23"}, {"down", "13"}}, 3);
  const auto starts = read<int>(player, "starts");
  const auto columns = read<int>(player, "columns");
  const auto weights = read<float>(player, "weights");
  std::vector<std::array<double, kRows>> dense(kRows);
  for (int k = 0; k < starts.back(); ++k)
    dense[std::ranges::upper_bound(starts, k) - starts.begin() - 1][columns[k]] += weights[k];
  EXPECT_GT(starts.back(), kRows);
  EXPECT_NE(std::ranges::adjacent_find(starts), starts.end()) << "some rows should be empty";

  const auto light = read<float>(player, "light");
  const auto product = read<float>(player, "product");
  EXPECT_GT(std::ranges::min(light), 0);
  for (int row = 0; row < kRows; ++row)
    ASSERT_NEAR(product[row], std::inner_product(light.begin(), light.end(), dense[row].begin(), 0.0), 1e-5);
}

}  // namespace solutions::patterns
}  // namespace ks::test
