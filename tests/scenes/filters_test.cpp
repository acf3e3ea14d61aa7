#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>

#include "grey_picture.h"

namespace ks::test {
namespace filters {

// The references work on this, in double precision.
struct Colors {
  Size size;
  std::vector<glm::dvec3> pixels;

  glm::dvec3 at(int x, int y) const {
    return pixels[std::clamp(y, 0, size.height - 1) * size.width + std::clamp(x, 0, size.width - 1)];
  }
  template <typename Shade>
  Colors map(Shade shade) const {
    Colors result{size};
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) result.pixels.emplace_back(shade(x, y));
    }
    return result;
  }
};

Colors colorsOf(const Bitmap& bitmap) {
  return Colors{bitmap.size}.map([&](int x, int y) {
    const std::uint8_t* rgb = &bitmap.rgba[4 * (y * bitmap.size.width + x)];
    return glm::dvec3(rgb[0], rgb[1], rgb[2]) / 255.0;
  });
}

double luma(glm::dvec3 color) {
  return glm::dot(color, {0.2126, 0.7152, 0.0722});
}

// A weighted mean over a square, with no use of separability.
template <typename Weight>
Colors averaged(const Colors& in, int radius, Weight weight) {
  return in.map([&](int x, int y) {
    glm::dvec3 sum(0);
    double total = 0;
    for (int dy = -radius; dy <= radius; ++dy) {
      for (int dx = -radius; dx <= radius; ++dx) {
        const glm::dvec3 other = in.at(x + dx, y + dy);
        const double share = weight(dx * dx + dy * dy, other - in.at(x, y));
        sum += share * other;
        total += share;
      }
    }
    return sum / total;
  });
}

Colors gaussian(const Colors& in, double sigma) {
  return averaged(in, static_cast<int>(std::lround(4 * sigma)),
                  [&](int squared, glm::dvec3) { return std::exp(-squared / (2 * sigma * sigma)); });
}

Colors edges(const Colors& in, double side, double middle) {
  const Colors strength = in.map([&](int x, int y) {
    glm::dvec2 gradient(0);
    for (int dy = -1; dy <= 1; ++dy) {
      for (int dx = -1; dx <= 1; ++dx)
        gradient += glm::dvec2(dx, dy) * (dx * dy != 0 ? side : middle) * luma(in.at(x + dx, y + dy));
    }
    return glm::length(gradient);
  });
  const double most = std::ranges::max(strength.pixels, {}, [](glm::dvec3 pixel) { return pixel.x; }).x;
  return in.map([&](int x, int y) { return most > 1e-9 ? strength.at(x, y).x / most : 0; });
}

Colors median(const Colors& in) {
  return in.map([&](int x, int y) {
    glm::dvec3 middle;
    for (int channel = 0; channel < 3; ++channel) {
      std::vector<double> nine(9);
      for (int i = 0; i < 9; ++i) nine[i] = in.at(x + i % 3 - 1, y + i / 3 - 1)[channel];
      std::ranges::sort(nine);
      middle[channel] = nine[4];
    }
    return middle;
  });
}

void expectMatches(const std::string& scene, Settings settings,
                   const std::function<Colors(const Colors&)>& reference) {
  const Scratch scratch;
  Player player;
  Controls controls = controlsFor(scene);
  for (const Size size : {Size{1, 1}, Size{1, 5}, Size{3, 2}, Size{67, 13}}) {
    const Bitmap picture = colorNoise(size);
    settings["picture"] = savedIn(scratch, picture);
    controls.settings = settings;
    play(player, controls);
    const Colors expected = reference(colorsOf(picture));
    const auto screen = read<glm::vec4>(player, "screen");
    ASSERT_EQ(screen.size(), size.pixels());
    for (std::size_t i = 0; i < screen.size(); ++i)
      ASSERT_LT(glm::distance(glm::dvec3(screen[i]), expected.pixels[i]), 2e-5)
          << size.width << " wide, pixel " << i;
  }
}

double squaredError(Player& player, const std::string& buffer) {
  const auto truth = read<float>(player, "photo");
  const auto values = read<float>(player, buffer);
  double sum = 0;
  for (std::size_t i = 0; i < truth.size(); ++i) sum += (values[i] - truth[i]) * (values[i] - truth[i]);
  return sum;
}

TEST(Filters, BlurMatchesADoubleReference) {
  expectMatches("blur", {{"sigma", "1.7"}}, [](const Colors& in) { return gaussian(in, 1.7); });
  expectMatches("blur", {{"sigma", "0"}}, [](const Colors& in) { return in; });
}

TEST(Filters, SobelAndScharrMatchADoubleReference) {
  expectMatches("sobel", {}, [](const Colors& in) { return edges(in, 1, 2); });
  expectMatches("sobel", {{"stencil", "scharr"}}, [](const Colors& in) { return edges(in, 3, 10); });
}

TEST(Filters, DesaturateMatchesADoubleReference) {
  expectMatches("desaturate", {},
                [](const Colors& in) { return in.map([&](int x, int y) { return luma(in.at(x, y)); }); });
}

TEST(Filters, ThresholdMatchesADoubleReference) {
  expectMatches("threshold", {{"level", "0.4"}}, [](const Colors& in) {
    return in.map([&](int x, int y) { return luma(in.at(x, y)) > 0.4 ? 1 : 0; });
  });
}

TEST(Filters, DitheringKeepsTheShareOfLight) {
  const Scratch scratch;
  Player player;
  const GreyPicture grey{{8, 8}, std::vector<int>(64, 64)};
  play(player, controlsFor("threshold", {{"picture", savedIn(scratch, grey.bitmap())}, {"dither", "1"}}));
  EXPECT_EQ(std::ranges::count(read<glm::vec4>(player, "result"), glm::vec4(1)), 16);
}

TEST(Filters, DenoiseMatchesADoubleReference) {
  expectMatches("denoise", {{"sigma", "1.5"}, {"tolerance", "0.2"}}, [](const Colors& in) {
    return averaged(median(in), 3, [](int squared, glm::dvec3 apart) {
      return std::exp(-squared / (2 * 1.5 * 1.5) - glm::dot(apart, apart) / (2 * 0.2 * 0.2));
    });
  });
}

TEST(Filters, DeconvolveMatchesADoubleReference) {
  expectMatches("deconvolve", {{"sigma", "0.8"}, {"iterations", "3"}}, [](const Colors& in) {
    Colors estimate = in;
    for (int turn = 0; turn < 3; ++turn) {
      const Colors expected = gaussian(estimate, 0.8);
      const Colors factor =
          gaussian(in.map([&](int x, int y) { return in.at(x, y) / expected.at(x, y); }), 0.8);
      estimate = in.map([&](int x, int y) { return estimate.at(x, y) * factor.at(x, y); });
    }
    return estimate;
  });
}

TEST(Filters, TheSpoiledStillLifeIsBroughtNearerTheTruth) {
  Player player;
  play(player, controlsFor("denoise", {{"sigma", "1"}}));
  EXPECT_LT(squaredError(player, "result"), 0.3 * squaredError(player, "noisy"));
  play(player, controlsFor("deconvolve", {{"iterations", "4"}}));
  EXPECT_LT(squaredError(player, "result"), 0.7 * squaredError(player, "observed"));
}

TEST(Filters, TheDividerFollowsTheSliderAndThePointerWhileItIsHeld) {
  const Scratch scratch;
  const GreyPicture grey{{200, 1}, std::vector<int>(200, 200)};
  Controls controls =
      controlsFor("threshold", {{"picture", savedIn(scratch, grey.bitmap())}, {"split", "0.25"}});
  Player player;
  const auto redAt = [&](int x) {
    play(player, controls);
    return player.readPicture().rgba[4 * x];
  };
  EXPECT_EQ(redAt(10), 200);
  EXPECT_EQ(redAt(100), 255);
  controls.pointer = {glm::dvec2(150, 0), 1};
  EXPECT_EQ(redAt(100), 200);
  controls.pointer = {glm::dvec2(5, 0), 0};
  EXPECT_EQ(redAt(10), 200);
  EXPECT_EQ(redAt(100), 255);
  controls.set("split", "0");
  EXPECT_EQ(redAt(0), 255);
}

TEST(Filters, MovingTheDividerDoesNotDeconvolveAgain) {
  const Scratch scratch;
  Controls controls = controlsFor("deconvolve", {{"picture", savedIn(scratch, colorNoise({9, 7}))}});
  Player player;
  const auto deconvolves = [&](const char* name, const char* value) {
    controls.set(name, value);
    player.apply(controls);
    player.advance(kFixedDt);
    return std::ranges::count(player.lastFrame().spans, "correct", &Span::name) > 0;
  };
  EXPECT_TRUE(deconvolves("iterations", "2"));
  EXPECT_FALSE(deconvolves("split", "0.5"));
  EXPECT_FALSE(hasWork(player, false));
  EXPECT_TRUE(deconvolves("iterations", "3"));
  const auto fromTheWindow = read<float>(player, "result");
  player.renderFrame();
  EXPECT_EQ(read<float>(player, "result"), fromTheWindow);
}

TEST(Filters, AnotherSizeLetterboxesThePicture) {
  const Scratch scratch;
  const GreyPicture grey{{8, 8}, std::vector<int>(64, 200)};
  Controls controls = controlsFor("desaturate", {{"picture", savedIn(scratch, grey.bitmap())}}, {4, 2});
  controls.sizeOverridesScene = true;
  Player player;
  play(player, controls);
  const Bitmap picture = player.readPicture();
  EXPECT_THAT((std::vector{picture.rgba[0], picture.rgba[4], picture.rgba[8], picture.rgba[12]}),
              ElementsAre(0, 200, 200, 0));
}

}  // namespace filters
}  // namespace ks::test
