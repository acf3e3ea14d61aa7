#include <cmath>

#include "support/support.h"

namespace ks::test {
namespace particles {

// With no drag, no rebirth and equal masses, particles obey only the pointer.
const Settings kCoasting{{"count", "1001"}, {"damping", "0"}, {"lifetime", "1000"}, {"mass_spread", "0"}};

TEST(Particles, CoastInStraightLinesWithoutDrag) {
  Player player;
  Controls controls = controlsFor("particles", kCoasting);
  controls.set("speed", "2");
  play(player, controls, 0);
  const auto start = read<glm::vec2>(player, "pos");
  const auto velocity = read<glm::vec2>(player, "vel");
  play(player, controls, 6);
  const auto end = read<glm::vec2>(player, "pos");
  int straight = 0;
  for (std::size_t i = 0; i < start.size(); ++i)
    straight += glm::distance(end[i], start[i] + velocity[i] * 0.2F) < 1e-5F;
  EXPECT_GE(straight, 999);  // one or two may have been born again
}

TEST(Particles, ThePointersPullIsCentralAndTheRightButtonReversesIt) {
  for (const int button : {1, 2}) {
    Player player;
    Controls controls = controlsFor("particles", kCoasting);
    controls.pointer = {glm::dvec2(44, 12), button};
    play(player, controls, 0);
    write(player, "vel", std::vector(1001, glm::vec2(0)));
    const auto start = read<glm::vec2>(player, "pos");
    play(player, controls);
    const auto velocity = read<glm::vec2>(player, "vel");
    int asExpected = 0;
    for (std::size_t i = 0; i < start.size(); ++i) {
      const glm::vec2 toPointer = glm::vec2(0.5F, 0.5F) - start[i];
      const glm::vec2 kick =
          toPointer * (button == 1 ? 2.0F : -2.0F) / 60.0F / (glm::dot(toPointer, toPointer) + 0.08F);
      asExpected += glm::distance(velocity[i], kick) < 1e-5F;
    }
    EXPECT_GE(asExpected, 1000) << button;
  }
}

TEST(Particles, MoveByThemselvesRepeatablyAndStayFiniteAtTheSlidersEnds) {
  for (const char* count : {"1", "1001"}) {
    Controls controls = controlsFor(
        "particles",
        {{"count", count}, {"pull", "20"}, {"damping", "10"}, {"speed", "4"}, {"mass_spread", "1"}});
    Player player;
    Player twin;
    play(player, controls, 0);
    const auto start = read<float>(player, "pos");
    play(player, controls, 50);
    play(twin, controls, 50);
    EXPECT_NE(read<float>(player, "pos"), start);
    EXPECT_EQ(player.readPicture(), twin.readPicture());
    controls.pointer.buttons = 2;
    play(player, controls, 50);
    for (const float coordinate : read<float>(player, "pos")) ASSERT_LT(std::abs(coordinate), 1e3);
  }
}

TEST(Particles, APictureSeedsTheirPlacesAndColours) {
  const Scratch scratch;
  writePng(scratch.path("p.png"), {{2, 2}, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 255}});
  Player player;
  play(player, controlsFor("particles", {{"count", "1001"}, {"picture", scratch.path("p.png")}}), 0);
  const auto positions = read<glm::vec2>(player, "pos");
  const auto colors = read<std::uint32_t>(player, "tint");
  for (std::size_t i = 0; i < positions.size(); ++i) {
    if (std::abs(positions[i].y) < 1e-4F) continue;
    const std::uint32_t top = positions[i].x < 0 ? 0x0000FF : 0x00FF00;
    const std::uint32_t bottom = positions[i].x < 0 ? 0xFF0000 : 0;
    ASSERT_EQ(colors[i] & 0xFFFFFF, positions[i].y > 0 ? top : bottom) << i;
  }
}

}  // namespace particles
}  // namespace ks::test
