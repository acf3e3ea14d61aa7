#include <support/support.h>

#include <glm/glm.hpp>
#include <numbers>
#include <random>

namespace ks::test {
namespace smoke {

using Wind = std::vector<glm::vec2>;

// No vents and no forces.
Controls quietRoom(int side) {
  return controlsFor(
      "smoke", {{"side", std::to_string(side)}, {"plumes", "0"}, {"buoyancy", "0"}, {"confinement", "0"}});
}

// The most air that any cell gains or loses, as a share of the most that crosses any face.
double divergence(const Wind& wind, int side) {
  const int cells = static_cast<int>(wind.size());
  double worst = 0;
  double fastest = 0;
  for (int i = 0; i < cells; ++i) {
    const glm::dvec2 in(wind[i]);
    const glm::dvec2 out(wind[i / side * side + (i + 1) % side].x, wind[(i + side) % cells].y);
    const double loss = std::abs(out.x - in.x + out.y - in.y);
    if (!std::isfinite(loss)) return loss;
    worst = std::max(worst, loss);
    fastest = std::max({fastest, std::abs(in.x), std::abs(in.y)});
  }
  return worst / fastest;
}

TEST(Smoke, TheWindHasNoDivergenceOnAnyGrid) {
  for (const int side : {67, testDevice().isCpu() ? 512 : 2048}) {
    Player player;
    play(player, controlsFor("smoke", {{"side", std::to_string(side)}}), side < 100 ? 30 : 1);
    EXPECT_LT(divergence(read<glm::vec2>(player, "velocity"), side), 1e-5) << side;
  }
}

TEST(Smoke, TheProjectionRemovesAGradientAndKeepsACurl) {
  constexpr int kSide = 72;
  constexpr int kRows = 45;
  std::mt19937 random(1);
  std::vector<glm::vec2> potentials(kSide * kRows);  // a pressure and a stream function
  for (glm::vec2& pair : potentials) pair = {random() % 1000 / 2000.0, random() % 1000 / 2000.0};
  const auto at = [&](int x, int y) { return potentials[(y + kRows) % kRows * kSide + (x + kSide) % kSide]; };
  Wind curl;
  Wind both;
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < kSide; ++x) {
      curl.emplace_back(at(x, y + 1).y - at(x, y).y, at(x, y).y - at(x + 1, y).y);
      both.push_back(curl.back() + glm::vec2(at(x, y).x - at(x - 1, y).x, at(x, y).x - at(x, y - 1).x));
    }
  }

  Player player;
  play(player, quietRoom(kSide), 0);
  write(player, "velocity", both);
  player.setFixedDt(1e-9);
  player.renderFrame();
  const Wind projected = read<glm::vec2>(player, "velocity");
  for (std::size_t i = 0; i < curl.size(); ++i) ASSERT_LT(glm::distance(projected[i], curl[i]), 1e-4) << i;
}

TEST(Smoke, AShearWaveDecaysAsViscosityAndDragSay) {
  constexpr int kSide = 64;
  constexpr int kRows = 40;
  constexpr double kAngle = 2 * std::numbers::pi / 10;  // from one row to the next
  Wind wind;
  for (int row = 0; row < kRows; ++row) wind.insert(wind.end(), kSide, {std::cos(kAngle * row), 0});

  Player player;
  Controls controls = quietRoom(kSide);
  controls.set("viscosity", "0.01");
  play(player, controls, 0);
  write(player, "velocity", wind);
  player.renderFrame();
  const Wind after = read<glm::vec2>(player, "velocity");
  const double crestToTrough = after[20 * kSide].x - after[25 * kSide].x;
  const double wavenumber = 2 * std::sin(kAngle / 2) / (16.0 / 9 / kSide);
  EXPECT_NEAR(crestToTrough, 2 / (1 + 0.01 * wavenumber * wavenumber * kFixedDt) / (1 + 0.2 * kFixedDt),
              1e-4);
}

TEST(Smoke, ThePointerDragsTheAirAlong) {
  Player player;
  Controls controls = quietRoom(64);
  controls.pointer = {glm::dvec2(30, 26), 2};
  play(player, controls);
  write(player, "velocity", Wind(64 * 40, {0, 0}));
  controls.pointer = {glm::dvec2(32, 24), 2};
  play(player, controls);
  const glm::vec2 wind = read<glm::vec2>(player, "velocity")[20 * 64 + 31];
  EXPECT_GT(wind.x, 0.1);
  EXPECT_LT(wind.y, -0.1);
}

}  // namespace smoke
}  // namespace ks::test
