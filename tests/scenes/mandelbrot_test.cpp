#include <complex>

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

TEST(Mandelbrot, TheBurningShipCountsAsDoublesDo) {
  EXPECT_GE(agreement("mandelbrot", {{"formula", "burning_ship"}, {"iterations", "30"}}, {131, 77}), 0.99);
}

TEST(Mandelbrot, APictureCountedInSeveralBandsHasNoGaps) {
  const Settings outside{{"iterations", "60000"}, {"view.center", "1.2,1.2"}, {"view.height", "1"}};
  EXPECT_GE(agreement("mandelbrot", outside, {401, 397}), 0.999);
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
