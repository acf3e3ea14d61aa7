#include <algorithm>

#include "runtime/open_input.h"
#include "runtime/presets.h"
#include "support/support.h"

namespace ks::test {
namespace deep_zoom_lockstep {

// More than one tile each way, and no whole number of them.
constexpr Size kSize{75, 21};

Controls at(const std::string& center, const std::string& height, Settings settings = {}) {
  settings.insert({{"view.center", center}, {"view.height", height}, {"perturbation", "true"}});
  return controlsFor("mandelbrot", settings, kSize);
}

Controls atLocation(const std::string& name) {
  Controls controls = at("0,0", "1");
  applyPreset(openInput(fixture("locations/" + name + ".f3.toml")), controls);
  controls.size = kSize;
  return controls;
}

class DeepZoomInLockstep : public ::testing::Test {
 protected:
  static std::vector<std::uint32_t> escapeOf(Player& player, const Controls& controls) {
    play(player, controls);
    return read<std::uint32_t>(player, "escape");
  }

  // The two round differently, so pixels that lie in chaos may differ; but seldom in whether they are inside.
  void expectTheTwinsCounts(Controls controls, double shareInChaos) {
    SCOPED_TRACE(controls.view.settings().at("center") + " at " + controls.view.settings().at("height"));
    const auto found = escapeOf(player_, controls);
    controls.set("lockstep", "false");
    const auto expected = escapeOf(twin_, controls);
    int different = 0;
    int onTheOtherSide = 0;
    for (std::size_t i = 0; i < found.size(); ++i) {
      different += found[i] != expected[i];
      onTheOtherSide += (found[i] == 0) != (expected[i] == 0);
    }
    EXPECT_LE(different, shareInChaos * kSize.pixels());
    EXPECT_LE(onTheOtherSide, 2);
    EXPECT_NE(std::ranges::min(found), std::ranges::max(found)) << "the picture is flat";
  }

  Player player_;
  Player twin_;
};

TEST_F(DeepZoomInLockstep, CountsAreThoseOfThePlainTwin) {
  expectTheTwinsCounts(atLocation("elephants-1e50"), 0.03);
  expectTheTwinsCounts(atLocation("minibrot-1e108"), 0.03);
  expectTheTwinsCounts(atLocation("julia-1e200"), 0.002);
  expectTheTwinsCounts(at("0,1", "1e-400", {{"bailout", "2"}}), 0);
  expectTheTwinsCounts(at("0,0", "1e-400", {{"julia", "1"}, {"julia_point", "0,1"}}), 0);
  expectTheTwinsCounts(at("0,0", "3", {{"julia", "1"}, {"julia_point", "-1,0"}, {"bailout", "2"}}), 0);
  // References that close or escape at once, and limits on either side of the end of a stretch.
  for (const char* center : {"0,0", "-1,0", "1,1", "-0.75,0.2"}) {
    for (const char* iterations : {"32", "33", "34"})
      expectTheTwinsCounts(at(center, "3", {{"iterations", iterations}}), 0);
  }
}

TEST_F(DeepZoomInLockstep, APixelThatLingersAtTheRootOfABulbIsNotTakenToBeInside) {
  const Settings patient{{"iterations", "40000"}};
  expectTheTwinsCounts(at("0.25000001,0", "2e-9", patient), 0);
  expectTheTwinsCounts(at("-0.1249,0.64951905", "1e-7", patient), 0.03);
  expectTheTwinsCounts(at("-1.25,0.0001", "1e-6", patient), 0.03);
}

TEST_F(DeepZoomInLockstep, APixelInChaosHasTheSameCountInAnyPartOfAPoster) {
  Controls controls = atLocation("spiral-1e20");
  const auto whole = escapeOf(player_, controls);
  const Tile tile{{9, 5}, {60, 13}};
  controls.tile = tile;
  const auto part = escapeOf(player_, controls);
  for (int y = 0; y < tile.size.height; ++y) {
    EXPECT_TRUE(std::equal(&part[y * tile.size.width], &part[y * tile.size.width] + tile.size.width,
                           &whole[(tile.origin.y + y) * kSize.width + tile.origin.x]))
        << "row " << y;
  }
}

}  // namespace deep_zoom_lockstep
}  // namespace ks::test
