#include <complex>

#include "runtime/frame_report.h"
#include "support/support.h"

namespace ks::test {
namespace shallow_mandelbrot {

std::uint32_t escapeInDoubles(std::complex<double> point, const Parameters& parameters) {
  const bool julia = parameters.at("julia").isOn();
  const bool ship = parameters.contains("formula") && parameters.at("formula").isOn();
  const std::vector<double>& constant = parameters.at("julia_point").numbers;
  const std::complex<double> c = julia ? std::complex(constant[0], constant[1]) : point;
  const double bailout = parameters.at("bailout").number();
  const std::int64_t iterations = parameters.at("iterations").integer();
  double x = julia ? point.real() : 0;
  double y = julia ? point.imag() : 0;
  for (std::uint32_t n = 1; n <= iterations; ++n) {
    const double cross = ship ? std::abs(x * y) : x * y;
    x = x * x - y * y + c.real();
    y = 2 * cross + c.imag();
    if (x * x + y * y > bailout * bailout) return n;
  }
  return 0;
}

// The share of pixels at which `escape` is exactly what doubles give at the pixel's centre.
double agreement(const std::string& scene, const Settings& settings, Size size, int samples = 1) {
  Player player;
  const Controls controls = controlsFor(scene, settings, size);
  player.apply(controls);
  player.renderFrame(samples);
  const auto escape = read<std::uint32_t>(player, "escape");
  int same = 0;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const glm::dvec2 point = controls.view.toScene({x + 0.5, y + 0.5}, size);
      same += escape[y * size.width + x] ==
              escapeInDoubles({point.x, point.y}, player.configuration().parameters);
    }
  }
  return same / static_cast<double>(size.pixels());
}

TEST(Mandelbrot, BothScenesCountAsDoublesDoAtAnySizeAndForJuliaSets) {
  for (const char* scene : {"mandelbrot", "mandelbrot-textbook"}) {
    SCOPED_TRACE(scene);
    EXPECT_GE(agreement(scene, {}, {160, 90}), 0.99);
    EXPECT_GE(agreement(scene, {}, {131, 77}), 0.99);
    EXPECT_EQ(agreement(scene, {}, {1, 1}), 1);
    EXPECT_GE(agreement(scene, {}, {131, 77}, 3), 0.99) << "later samples must leave `escape` alone";
    EXPECT_GE(agreement(scene, {{"iterations", "21"}, {"bailout", "2"}}, {97, 61}), 0.999);
    EXPECT_GE(agreement(scene, {{"view.rotate", "25"}, {"view.flip", "true"}}, {97, 61}), 0.99);
    EXPECT_GE(agreement(scene, {{"julia", "true"}, {"julia_point", "-0.12,0.75"}}, {131, 77}), 0.99);
  }
}

TEST(Mandelbrot, TheTextbookDrawsTheSameInLapsOfAnyLength) {
  const auto pictureWith = [](const Settings& settings) {
    Player player;
    player.apply(controlsFor("mandelbrot-textbook", settings, {97, 61}));
    player.renderFrame(3);
    return std::pair(read<std::uint32_t>(player, "escape"), player.readPicture());
  };
  EXPECT_EQ(pictureWith({{"lap", "37"}}), pictureWith({}));
}

TEST(Mandelbrot, TheTextbooksRateCountsAPixelOnceHoweverManyLapsItTakes) {
  Player player;
  play(player, controlsFor("mandelbrot-textbook", {{"lap", "37"}}, {97, 61}));
  EXPECT_EQ(player.lastFrame().kernels.at(0).work, 97 * 61);
}

TEST(Mandelbrot, TheBurningShipCountsAsDoublesDo) {
  EXPECT_GE(agreement("mandelbrot", {{"formula", "burning_ship"}, {"iterations", "30"}}, {131, 77}), 0.99);
}

// A pixel is steady if its count is the same a thousandth of a pixel away on every side.
void expectSteadyPixelsExact(Player& player, const Settings& settings) {
  const Size size{41, 61};
  const Controls controls = controlsFor("mandelbrot", settings, size);
  play(player, controls);
  const auto escape = read<std::uint32_t>(player, "escape");
  const auto truthAt = [&](glm::dvec2 pixel) {
    const glm::dvec2 point = controls.view.toScene(pixel, size);
    return escapeInDoubles({point.x, point.y}, player.configuration().parameters);
  };
  constexpr std::array<glm::dvec2, 4> kNudges{{{1e-3, 0}, {-1e-3, 0}, {0, 1e-3}, {0, -1e-3}}};
  int right = 0;
  int wrong = 0;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const glm::dvec2 pixel(x + 0.5, y + 0.5);
      const std::uint32_t truth = truthAt(pixel);
      if (escape[y * size.width + x] == truth)
        ++right;
      else if (std::ranges::all_of(kNudges,
                                   [&](glm::dvec2 nudge) { return truthAt(pixel + nudge) == truth; }))
        ++wrong;
    }
  }
  EXPECT_LE(1000 * wrong, right) << wrong << " steady pixels are wrong";
  EXPECT_GT(right, size.pixels() / 2);
}

TEST(Mandelbrot, SteadyPixelsHaveTheExactCountAtEveryDepthThatDoublesCanJudge) {
  Player player;
  for (const char* center : {"-1.4011,0", "-0.74529,0.113075", "-1.7685,0.002", "-1.2505,0.0201"}) {
    // Plain floats down to a height of 1/32, then split floats down to 1/256, then perturbation.
    for (const char* height : {"0.032", "0.0075", "0.004", "0.0039", "1e-5", "1e-8"}) {
      SCOPED_TRACE(fmt::format("{} at a height of {}", center, height));
      expectSteadyPixelsExact(player,
                              {{"view.center", center}, {"view.height", height}, {"iterations", "3000"}});
    }
  }
}

TEST(Mandelbrot, SplitFloatsCountExactlyInTheFinestPixelsThatTheyAreGiven) {
  // The middle of a picture 1,080 pixels high, at the end of direct iteration.
  const auto finest = [](Settings settings) {
    settings.insert({{"view.height", "5.5e-4"}, {"perturbation", "false"}, {"iterations", "5000"}});
    return settings;
  };
  Player player;
  expectSteadyPixelsExact(player, finest({{"view.center", "-1.4011,0"}}));
  expectSteadyPixelsExact(player,
                          finest({{"view.center", "-0.745,0.113"}, {"view.rotate", "20"}, {"bailout", "2"}}));
  expectSteadyPixelsExact(player, finest({{"view.center", "-1.2505,0.0201"}, {"bailout", "1e6"}}));
  expectSteadyPixelsExact(player, finest({{"view.center", "1.1,-0.21"}, {"julia", "true"}}));
  expectSteadyPixelsExact(player, finest({{"view.center", "-1.7621,-0.0283"}, {"formula", "burning_ship"}}));
}

// The tests above take doubles on a device where those are quick.
TEST(Mandelbrot, ShallowZoomsCountExactlyWithoutDoubles) {
  Player player;
  for (Settings settings :
       std::vector<Settings>{{{"view.center", "-1.4011,0"}},
                             {{"view.center", "-1.7685,0.002"}, {"view.height", "0.004"}},
                             {{"view.center", "-0.745,0.113"}, {"view.rotate", "20"}, {"bailout", "2"}},
                             {{"view.center", "-1.2505,0.0201"}, {"bailout", "1e6"}},
                             {{"view.center", "1.1,-0.21"}, {"julia", "true"}},
                             {{"view.center", "-1.7621,-0.0283"}, {"formula", "burning_ship"}}}) {
    SCOPED_TRACE(settings.at("view.center"));
    settings.insert({{"float_pairs", "true"},
                     {"perturbation", "false"},
                     {"view.height", "5.5e-4"},
                     {"iterations", "5000"}});
    expectSteadyPixelsExact(player, settings);
  }
}

TEST(Mandelbrot, APictureCountedInSeveralBandsHasNoGaps) {
  const Settings outside{{"iterations", "60000"}, {"view.center", "1.2,1.2"}, {"view.height", "1"}};
  EXPECT_GE(agreement("mandelbrot", outside, {401, 397}), 0.999);
}

TEST(Mandelbrot, AShallowPixelLongerThanALapGoesOnInTheNext) {
  // At a height of y above the neck at -3/4, escape takes pi / y steps: here from one lap to three.
  Player player;
  for (const char* pairs : {"false", "true"}) {
    const Settings neck{{"view.center", "-0.75,0.002"},
                        {"view.height", "0.004"},
                        {"iterations", "200000"},
                        {"float_pairs", pairs}};
    const Controls controls = controlsFor("mandelbrot", neck, {1, 360});
    play(player, controls);
    EXPECT_FALSE(player.configuration().parameters.at("perturbation").isOn());
    const auto escape = read<std::uint32_t>(player, "escape");
    for (int y = 0; y < 359; ++y) {
      const double steps = M_PI / controls.view.toScene({0.5, y + 0.5}, controls.size).y;
      EXPECT_NEAR(escape[y], steps, 0.01 * steps) << y;
    }
    EXPECT_EQ(escape[359], 0U);
  }
}

TEST(Mandelbrot, MoreLapsLeaveThePixelsOfTheFirstAlone) {
  Player player;
  const auto pictureWith = [&](const char* iterations) {
    play(player, controlsFor("mandelbrot", {{"iterations", iterations}}, {67, 41}));
    return std::pair(read<std::uint32_t>(player, "escape"), player.readPicture());
  };
  EXPECT_EQ(pictureWith("65537"), pictureWith("65536"));
}

TEST(Mandelbrot, NewColoursDoNotCountAgain) {
  Player player;
  Controls controls = controlsFor("mandelbrot");
  player.apply(controls);
  for (int sample = 0; sample < 3; ++sample) player.advance(0);
  // Counts that no iteration would give survive for as long as nothing counts again.
  write(player, "counts", std::vector<std::uint32_t>(read<std::uint32_t>(player, "counts").size(), 7));
  controls.set("palette", "ember");
  player.apply(controls);
  player.advance(0);
  EXPECT_THAT(read<std::uint32_t>(player, "escape"), ::testing::Each(7));

  controls.set("view.height", "2");
  player.apply(controls);
  player.advance(0);
  EXPECT_THAT(read<std::uint32_t>(player, "escape"), ::testing::Contains(0));
}

}  // namespace shallow_mandelbrot
}  // namespace ks::test
