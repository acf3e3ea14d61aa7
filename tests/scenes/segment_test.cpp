#include <algorithm>
#include <cmath>
#include <sstream>

#include "grey_picture.h"

namespace ks::test {
namespace segmentation {

using Mask = std::vector<std::uint8_t>;

struct Recipe {
  std::vector<glm::ivec2> seeds;
  int radius = 0;
  double multiplier = 1;
  int iterations = 0;
  int connectivity = 8;

  Settings settings(const std::string& picture) const {
    std::string points;
    for (const glm::ivec2 seed : seeds) points += fmt::format("{},{};", seed.x, seed.y);
    return {{"picture", picture},
            {"seeds", points},
            {"radius", std::to_string(radius)},
            {"multiplier", fmt::format("{}", multiplier)},
            {"iterations", std::to_string(iterations)},
            {"connectivity", std::to_string(connectivity)}};
  }
};

// The mean and the sample deviation.
std::pair<double, double> statistics(const std::vector<int>& values) {
  double sum = 0;
  for (const int value : values) sum += value;
  const double mean = sum / values.size();
  double squares = 0;
  for (const int value : values) squares += (value - mean) * (value - mean);
  return {mean, values.size() > 1 ? std::sqrt(squares / (values.size() - 1)) : 0};
}

Mask flooded(const GreyPicture& picture, const Recipe& recipe, const std::vector<int>& values) {
  const auto [mean, deviation] = statistics(values);
  double low = mean - recipe.multiplier * deviation - 1e-9;
  double high = mean + recipe.multiplier * deviation + 1e-9;
  for (const glm::ivec2 seed : recipe.seeds) {
    low = std::min<double>(low, picture.at(seed.x, seed.y));
    high = std::max<double>(high, picture.at(seed.x, seed.y));
  }
  Mask mask(picture.values.size());
  for (std::vector<glm::ivec2> open = recipe.seeds; !open.empty();) {
    const int x = open.back().x;
    const int y = open.back().y;
    open.pop_back();
    if (!picture.holds(x, y) || picture.at(x, y) < low || picture.at(x, y) > high) continue;
    if (std::exchange(mask[y * picture.size.width + x], 255) != 0) continue;
    for (int i = 0; i < 9; ++i) {
      if (recipe.connectivity == 8 || i % 2 == 1) open.emplace_back(x + i % 3 - 1, y + i / 3 - 1);
    }
  }
  return mask;
}

Mask onTheHost(const GreyPicture& picture, const Recipe& recipe) {
  std::vector<int> values;
  for (const glm::ivec2 seed : recipe.seeds) {
    for (int y = seed.y - recipe.radius; y <= seed.y + recipe.radius; ++y) {
      for (int x = seed.x - recipe.radius; x <= seed.x + recipe.radius; ++x) {
        if (picture.holds(x, y)) values.push_back(picture.at(x, y));
      }
    }
  }
  Mask mask = flooded(picture, recipe, values);
  for (int turn = 0; turn < recipe.iterations; ++turn) {
    values.clear();
    for (std::size_t i = 0; i < mask.size(); ++i) {
      if (mask[i]) values.push_back(picture.values[i]);
    }
    if (statistics(values).second == 0) break;
    mask = flooded(picture, recipe, values);
  }
  return mask;
}

class Segment : public ::testing::Test {
 protected:
  Mask maskOf(const std::string& path, const Recipe& recipe) {
    controls.settings = recipe.settings(path);
    play(player, controls);
    return read<std::uint8_t>(player, "mask");
  }
  Mask maskOf(const GreyPicture& picture, const Recipe& recipe) {
    return maskOf(savedIn(scratch, picture.bitmap()), recipe);
  }

  Scratch scratch;
  Player player;
  Controls controls = controlsFor("segment");
};

TEST_F(Segment, ReproducesArrayFiresGoldImages) {
  const auto donut = sample("segmentation/donut.png");
  if (!donut) GTEST_SKIP() << "no samples";
  for (const int at : {10, 132, 150}) {
    const Bitmap gold = readBitmap(*sample(fmt::format("segmentation/donut_{0}_{0}.png", at)));
    Mask expected;
    for (std::size_t i = 0; i < gold.rgba.size(); i += 4) expected.push_back(gold.rgba[i]);
    EXPECT_EQ(maskOf(*donut, {{{at, at}}, 3, 3, 25}), expected) << at;
  }
  for (const char* name : {"background", "ring", "core"}) {
    // Eleven numbers of header, the picture, the seed and the mask.
    std::istringstream text(readTextFile(*sample(fmt::format("segmentation/{}_0_1.test", name))));
    const std::vector<int> numbers{std::istream_iterator<int>(text), {}};
    ASSERT_EQ(numbers.size(), 213U);
    const GreyPicture picture{{10, 10}, {&numbers[11], &numbers[111]}};
    EXPECT_EQ(maskOf(picture, {{{numbers[111], numbers[112]}}, 0, 1, 5}),
              Mask(numbers.begin() + 113, numbers.end()));
  }
}

TEST_F(Segment, MatchesAHostReferenceOnNoisyPictures) {
  std::mt19937 random(6);
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  for (int trial = 0; trial < 60; ++trial) {
    GreyPicture picture{trial == 0   ? Size{1, 1}
                        : trial == 1 ? Size{2100, 3}
                                     : Size{1 + below(140), 1 + below(80)}};
    const int noise = 2 + below(60);
    for (int y = 0; y < picture.size.height; ++y) {
      for (int x = 0; x < picture.size.width; ++x)
        picture.at(x, y) = (x / 37 + y / 23) % 3 * 60 + below(noise) + below(noise);
    }
    Recipe recipe{{}, below(5), (5 + below(25)) / 10.0, below(6), trial % 2 ? 4 : 8};
    for (int seed = below(3); seed >= 0; --seed)
      recipe.seeds.emplace_back(below(picture.size.width), below(picture.size.height));
    ASSERT_EQ(maskOf(picture, recipe), onTheHost(picture, recipe)) << "trial " << trial;
  }
}

TEST_F(Segment, FollowsAOnePixelSpiralToItsEndInOneFlood) {
  constexpr int kSide = 301;
  GreyPicture picture{{kSide, kSide}};
  glm::ivec2 at(0, 0);
  glm::ivec2 heading(1, 0);
  picture.at(0, 0) = 255;
  for (int leg = 0, length = kSide - 1; length > 0; length -= ++leg > 2 && leg % 2 == 1 ? 2 : 0) {
    for (int i = 0; i < length; ++i) {
      at += heading;
      picture.at(at.x, at.y) = 255;
    }
    heading = {-heading.y, heading.x};
  }
  const Mask spiral(picture.values.begin(), picture.values.end());
  ASSERT_NEAR(std::ranges::count(spiral, 255), kSide * kSide / 2.0, kSide);
  for (const int connectivity : {4, 8}) {
    EXPECT_EQ(maskOf(picture, {{at}, 0, 1, 9, connectivity}), spiral);
    EXPECT_EQ(std::ranges::count(player.lastFrame().spans, "bounds_from_region", &Span::name), 1);
  }
}

TEST_F(Segment, APixelExactlyOnABoundIsInside) {
  // The window holds 90, 100 and 110: the mean is 100 and the sample deviation 10.
  const GreyPicture picture{{7, 1}, {96, 97, 90, 100, 110, 121, 120}};
  EXPECT_THAT(maskOf(picture, {{{3, 0}}, 1, 1}), ElementsAre(255, 255, 255, 255, 255, 0, 0));
  EXPECT_THAT(maskOf(picture, {{{3, 0}}, 1, 0.9999}), ElementsAre(0, 0, 0, 255, 0, 0, 0));
  EXPECT_THAT(maskOf(picture, {{{3, 0}}, 1, 2.1}), ::testing::Each(255));
}

TEST_F(Segment, WithoutSeedsNothingIsInside) {
  EXPECT_THAT(maskOf(GreyPicture{{2, 1}}, {}), ElementsAre(0, 0));
}

TEST_F(Segment, ANewSeedIsSeenToSpread) {
  const GreyPicture picture{{100, 1}};
  Recipe recipe;
  const std::string path = savedIn(scratch, picture.bitmap());
  maskOf(path, recipe);
  recipe.seeds = {{0, 0}};
  EXPECT_THAT(maskOf(path, recipe), ::testing::Each(255));
  const Mask early = read<std::uint8_t>(player, "glow");
  EXPECT_GT(early.front(), 0);
  EXPECT_EQ(early.back(), 0);
  for (int frame = 0; frame < 40; ++frame) player.advance(kFixedDt);
  EXPECT_GT(read<std::uint8_t>(player, "glow").back(), 0);
  EXPECT_EQ(std::ranges::count(player.lastFrame().spans, "classify", &Span::name), 0);
}

TEST_F(Segment, ASeedOutsideThePictureIsRefused) {
  const std::string path = savedIn(scratch, colorNoise({4, 3}));
  for (const std::string seed : {"4,0", "0,3", "-1,1"}) {
    const Outcome outcome = kernelscope(
        {"render", "segment", "--set", "picture=" + path, "--set", "seeds=1,1;" + seed, "--json"});
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(seed + " of 'seeds' is outside the 4x3 picture"));
  }
}

}  // namespace segmentation
}  // namespace ks::test
