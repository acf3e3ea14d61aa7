#include <support/support.h>

#include <algorithm>
#include <random>

namespace ks::test {
namespace life {

using Cells = std::vector<std::uint8_t>;

Cells generationAfter(const Cells& cells, Size grid, const std::string& born, const std::string& survives) {
  Cells next(cells.size());
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x) {
      char neighbours = '0';
      for (const int i : {0, 1, 2, 3, 5, 6, 7, 8}) {
        const int row = (y + i / 3 - 1 + grid.height) % grid.height;
        if (cells[row * grid.width + (x + i % 3 - 1 + grid.width) % grid.width]) ++neighbours;
      }
      next[y * grid.width + x] =
          (cells[y * grid.width + x] ? survives : born).find(neighbours) != std::string::npos;
    }
  }
  return next;
}

class Life : public ::testing::TestWithParam<std::string> {
 protected:
  Cells after(int frames, const Settings& settings) {
    controls.settings = settings;
    ++controls.restarts;
    play(player, controls, frames);
    return read<std::uint8_t>(player, "cells");
  }

  Scratch scratch;
  Player player;
  Controls controls = controlsFor(GetParam());
};

TEST_P(Life, TheRPentominoHas116CellsAtGeneration1103) {
  const std::string pattern = scratch.write("r.rle", "x = 3, y = 3\nb2o$2o$bo!");
  EXPECT_EQ(std::ranges::count(after(1, {{"pattern", pattern}, {"side", "1024"}, {"steps", "1103"}}), 1),
            116);
}

TEST_P(Life, MatchesAHostReferenceForAnyRuleAndAnyTorus) {
  std::mt19937 random(3);
  const auto someCounts = [&] {
    std::string counts = "012345678";
    std::erase_if(counts, [&](char) { return random() % 2; });
    return counts;
  };
  bool conway = false;
  for (const Size grid : {Size{1, 1}, Size{2, 3}, Size{31, 33}, Size{32, 7}, Size{47, 70}, Size{72, 48},
                          Size{256, 5}, Size{288, 9}, Size{545, 35}, Size{560, 4}, Size{512, 33}}) {
    conway = !conway;
    const std::string born = conway ? "3" : someCounts();
    const std::string survives = conway ? "23" : someCounts();
    const std::string rule = fmt::format("B{}/S{}:T{},{}", born, survives, grid.width, grid.height);
    Cells cells = after(0, {{"rule", rule}, {"steps", "11"}});
    ASSERT_EQ(cells.size(), grid.pixels());
    for (std::uint8_t& cell : cells) cell = random() % 3 == 0 ? 1 + random() % 255 : 0;
    write(player, "cells", cells);
    for (int frame = 0; frame < 2; ++frame) player.renderFrame();
    for (int step = 0; step < 22; ++step) cells = generationAfter(cells, grid, born, survives);
    EXPECT_EQ(read<std::uint8_t>(player, "cells"), cells) << rule;
  }
}

TEST_P(Life, APatternLiesInTheMiddleAndBringsItsRule) {
  Settings settings{{"pattern", scratch.write("a.rle", "x = 2, y = 2, rule = /2\n2o$o!")}, {"side", "4"}};
  const Cells start = after(0, settings);
  EXPECT_THAT(start, ElementsAre(0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0));
  EXPECT_EQ(after(1, settings), generationAfter(start, {4, 4}, "2", ""));
  settings["rule"] = "B3/S23";
  EXPECT_EQ(after(1, settings), generationAfter(start, {4, 4}, "3", "23"));
}

TEST_P(Life, AnUnsetSideLeavesRoomRoundThePattern) {
  // Two blocks, which last for ever unless they meet across the seam.
  const std::string blocks = scratch.write("full.rle", "x = 1024, y = 2\n2o1020b2o$2o1020b2o!");
  const Cells start = after(0, {{"pattern", blocks}});
  EXPECT_EQ(std::ranges::count(start, 1), 8);
  EXPECT_TRUE(after(1, {{"pattern", blocks}, {"steps", "4"}}) == start);
}

TEST_P(Life, TheGridIsInKeepingWithTheLiveCells) {
  const auto gridFor = [&](const std::string& name, const std::string& text) {
    controls.settings = {{"pattern", scratch.write(name, text)}};
    return SourceLoader().configure(controls, {}).layouts.at("cells").shape;
  };
  EXPECT_THAT(gridFor("one.rle", "x=20000,y=1\no!"), ElementsAre(1024, 1024));
  EXPECT_THAT(gridFor("strip.rle", "x=9000,y=1\no8998bo!"), ElementsAre(16384, 2048));
  EXPECT_THAT(refusal([&] { gridFor("corners.rle", "x=20000,y=20000\no19999$19999bo!"); }),
              HasSubstr("would need a grid of 1"));
  EXPECT_THAT(refusal([&] { gridFor("wide.rle", "x=32768,y=1\no32766bo!"); }), HasSubstr("leaves no room"));
}

TEST_P(Life, ThePointerDrawsALineAndErasesItWhilePaused) {
  after(1, {{"side", "48"}, {"span", "48"}, {"start", "empty"}, {"brush", "1"}});
  const auto moveTo = [&](double x, int buttons) {
    controls.pointer = {glm::dvec2(x, 10.5), buttons};
    player.apply(controls);
    player.advance(0);
    return read<std::uint8_t>(player, "cells");
  };
  moveTo(12.5, 0);
  Cells line(48 * 48);
  std::fill_n(&line[10 * 48 + 4], 37, 1);
  EXPECT_EQ(moveTo(48.5, 1), line);
  EXPECT_THAT(moveTo(12.5, 2), ::testing::Each(0));
}

TEST_P(Life, APatternTooLargeOrWithARuleThatWeLackIsRefused) {
  const auto complaint = [&](const std::string& text) {
    const Outcome outcome =
        kernelscope({"render", GetParam(), "--set", "pattern=" + scratch.write("a.rle", text), "--set",
                     "side=16", "--json"});
    EXPECT_EQ(outcome.code, 2);
    return outcome.err;
  };
  EXPECT_THAT(complaint("x = 20, y = 1\n20o!"),
              HasSubstr("20x1, larger than the 16x16 grid; set 'side' to 20"));
  EXPECT_THAT(complaint("x = 1, y = 1, rule = B2/S/C3\no!"), HasSubstr("rule 'B2/S/C3' is not supported"));
  EXPECT_THAT(complaint("x = 1, y = 1, rule = B3/S23:T8,4\no!"), HasSubstr("8x4 torus"));
}

TEST_P(Life, PublicPatternsBehaveAsPublished) {
  if (!sample("life/acorn.cells")) GTEST_SKIP() << "no samples";
  const auto cellsOf = [&](const std::string& name, int steps, Settings settings = {{"side", "128"}}) {
    settings.insert({{"pattern", *sample("life/" + name)}, {"steps", std::to_string(steps)}});
    return after(1, settings);
  };
  EXPECT_EQ(std::ranges::count(cellsOf("acorn.cells", 0), 1), 7);
  EXPECT_EQ(std::ranges::count(cellsOf("gosperglidergun.rle", 60), 1), 36 + 2 * 5);
  EXPECT_EQ(std::ranges::count(cellsOf("replicator.rle", 12), 1), 2 * 12);
  EXPECT_EQ(cellsOf("agar-p3.rle", 3, {}), cellsOf("agar-p3.rle", 0, {}));
  EXPECT_NE(cellsOf("agar-p3.rle", 1, {}), cellsOf("agar-p3.rle", 0, {}));
  EXPECT_EQ(cellsOf("Turing-Machine-3-state.rle", 0, {}).size(), 2048U * 2048);
}

INSTANTIATE_TEST_SUITE_P(Scenes, Life, ::testing::Values("life", "life-packed"),
                         [](const auto& scene) { return scene.param == "life" ? "Plain" : "Packed"; });

TEST(LifeTwins, AgreeOnTheCellsAndOnThePicture) {
  const Settings settings{{"side", "300"}, {"steps", "9"}};
  Player plain;
  Player packed;
  play(plain, controlsFor("life", settings), 3);
  play(packed, controlsFor("life-packed", settings), 3);
  EXPECT_GT(std::ranges::count(read<std::uint8_t>(plain, "cells"), 1), 1000);
  EXPECT_EQ(read<std::uint8_t>(plain, "cells"), read<std::uint8_t>(packed, "cells"));
  EXPECT_EQ(plain.readPicture(), packed.readPicture());
}

}  // namespace life
}  // namespace ks::test
