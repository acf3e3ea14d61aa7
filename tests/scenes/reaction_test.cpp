#include <support/support.h>

#include <glm/glm.hpp>

namespace ks::test {
namespace reaction {

using Chemicals = std::vector<glm::dvec2>;

Chemicals stepped(const Chemicals& now, int side, double feed, double kill) {
  Chemicals next(now.size());
  for (int cell = 0; cell < side * side; ++cell) {
    glm::dvec2 laplacian(0);
    for (int i = 0; i < 9; ++i) {
      const int row = (cell / side + i / 3 - 1 + side) % side;
      laplacian += (i == 4  ? -1
                    : i % 2 ? 0.2
                            : 0.05) *
                   now[row * side + (cell % side + i % 3 - 1 + side) % side];
    }
    const double u = now[cell].x;
    const double v = now[cell].y;
    next[cell] = {u + laplacian.x - u * v * v + feed * (1 - u),
                  v + laplacian.y / 2 + u * v * v - (feed + kill) * v};
  }
  return next;
}

TEST(Reaction, MatchesADoubleReference) {
  Player player;
  Controls controls =
      controlsFor("reaction", {{"warmup", "0"}, {"steps", "60"}, {"feed", "0.04"}, {"kill", "0.06"}});
  for (const int side : {1, 67}) {
    controls.set("side", std::to_string(side));
    play(player, controls, 0);
    std::vector<glm::vec2> start = read<glm::vec2>(player, "chemicals");
    start[0] = {0.5, 0.25};
    write(player, "chemicals", start);
    Chemicals expected(start.begin(), start.end());
    for (int step = 0; step < 60; ++step) expected = stepped(expected, side, 0.04, 0.06);
    player.renderFrame();
    const auto actual = read<glm::vec2>(player, "chemicals");
    for (std::size_t i = 0; i < actual.size(); ++i)
      ASSERT_LT(glm::distance(glm::dvec2(actual[i]), expected[i]), 1e-4);
  }
}

TEST(Reaction, ThePointerAddsVUnderItself) {
  Player player;
  Controls controls = controlsFor("reaction", {{"side", "40"}, {"warmup", "0"}, {"steps", "0"}});
  play(player, controls, 0);
  write(player, "chemicals", std::vector<glm::vec2>(40 * 40, {1, 0}));
  controls.pointer = {glm::dvec2(32, 24), 1};
  play(player, controls);
  const auto chemicals = read<glm::vec2>(player, "chemicals");
  EXPECT_GT(chemicals[20 * 40 + 20].y, 0.2);
  EXPECT_EQ(chemicals[0].y, 0);
}

}  // namespace reaction
}  // namespace ks::test
