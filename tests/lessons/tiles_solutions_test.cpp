// The solutions of the chapter "Tiles", each held to a plain loop on the host.

#include <algorithm>
#include <cmath>

#include "solution_fixture.h"

namespace ks::test {
namespace solutions::tiles {

class TilesSolution : public Solution {
 protected:
  void expectProduct(const std::string& lesson, int rows, int columns, int inner) {
    open(lesson, {{"rows", std::to_string(rows)},
                  {"columns", std::to_string(columns)},
                  {"inner", std::to_string(inner)}});
    const auto a = read<float>(player, "a");
    const auto b = read<float>(player, "b");
    std::vector<double> product(static_cast<std::size_t>(rows) * columns);
    for (int k = 0; k < inner; ++k) {
      for (int i = 0; i < rows * columns; ++i)
        product[i] += double{a[i / columns * inner + k]} * b[k * columns + i % columns];
    }
    EXPECT_GT(std::ranges::max(product), 1);
    EXPECT_THAT(read<float>(player, "c"), ::testing::Pointwise(::testing::DoubleNear(1e-4), product));
  }
};

TEST_F(TilesSolution, ThePlainProductIsASumOfOuterProducts) {
  expectProduct("20-matrix-product", 19, 43, 11);
}

TEST_F(TilesSolution, TheTiledProductIsRightWhereNoSizeFitsTheTiles) {
  expectProduct("21-tiled-product", 19, 43, 37);
}

TEST_F(TilesSolution, TheConvolutionIsAWeightedSumWithTheEdgesRepeated) {
  constexpr int kColumns = 41;
  constexpr int kRows = 35;
  for (const int radius : {2, 12}) {
    open("22-convolution", {{"columns", "41"}, {"rows", "35"}, {"radius", std::to_string(radius)}});
    const auto picture = read<Float4>(player, "picture");
    const auto weights = read<float>(player, "weights");
    const auto blurred = read<Float4>(player, "blurred");
    const int side = 2 * radius + 1;
    for (int i = 0; i < kColumns * kRows; ++i) {
      std::array<double, 4> sum{};
      for (int k = 0; k < side * side; ++k) {
        const int x = std::clamp(i % kColumns + k % side - radius, 0, kColumns - 1);
        const int y = std::clamp(i / kColumns + k / side - radius, 0, kRows - 1);
        for (int lane = 0; lane < 4; ++lane) sum[lane] += weights[k] * picture[y * kColumns + x][lane];
      }
      for (int lane = 0; lane < 4; ++lane)
        ASSERT_NEAR(blurred[i][lane], sum[lane], 1e-4 * (1 + sum[lane])) << "pixel " << i;
    }
    EXPECT_NEAR(blurred[0][3], 1, 1e-4) << "the weights should keep the light, at radius " << radius;
  }
}

TEST_F(TilesSolution, EachStoneIsTheSumOfTheMarksAboveAndLeftOfItInItsTile) {
  open("23-bank-conflicts", {{"across", "3"}, {"down", "2"}});
  constexpr int kColumns = 96;
  const auto marks = read<int>(player, "marks");
  const auto wall = read<int>(player, "wall");
  for (int i = 0; i < std::ssize(wall); ++i) {
    int sum = 0;
    for (int up = 0; up <= i / kColumns % 32; ++up) {
      for (int back = 0; back <= i % 32; ++back) sum += marks[i - up * kColumns - back];
    }
    ASSERT_EQ(wall[i], sum) << "stone " << i;
  }
  EXPECT_EQ(std::ranges::min(wall), 0);
  EXPECT_EQ(std::ranges::max(wall), 7);
}

}  // namespace solutions::tiles
}  // namespace ks::test
