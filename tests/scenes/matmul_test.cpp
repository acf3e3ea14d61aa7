#include "support/support.h"

namespace ks::test {
namespace matmul {

using ::testing::Each;
using ::testing::Gt;

TEST(MatmulScene, AllThreeRunnersMatchTheHostAndAreTimed) {
  Player player;
  for (const int side : {1, 37}) {
    play(player, controlsFor("matmul", {{"side", std::to_string(side)}}));
    const auto a = read<float>(player, "a");
    const auto b = read<float>(player, "b");
    for (const char* runner : {"c_naive", "c_tiled", "c_blocked"}) {
      const auto c = read<float>(player, runner);
      for (int i = 0; i < side * side; ++i) {
        double sum = 0;
        for (int k = 0; k < side; ++k)
          sum += static_cast<double>(a[i / side * side + k]) * b[k * side + i % side];
        ASSERT_NEAR(c[i], sum, 1e-5) << runner << " at " << i;
      }
    }
    EXPECT_THAT(read<int>(player, "wrong"), Each(0));
    EXPECT_THAT(read<float>(player, "seconds"), Each(Gt(0)));
    EXPECT_THAT(read<float>(player, "peak"), Each(Gt(0)));
  }
}

TEST(MatmulScene, AnEditThatBreaksARunnerIsCalledWrong) {
  SourceFile file = SourceFile::fromEmbedded("kernels/scenes/matmul.cl");
  file.text.replace(file.text.find("k < TILE"), 8, "k < TILE - 1");
  Player player;
  play(player, controlsFor(makeScene(file), {{"side", "37"}}));
  EXPECT_THAT(read<int>(player, "wrong"), ElementsAre(0, 1, 0));
}

}  // namespace matmul
}  // namespace ks::test
