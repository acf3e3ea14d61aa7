// Students are marked against the solutions, so the solutions are held to what the lessons' texts say.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>

#include "solution_fixture.h"

namespace ks::test {
namespace solutions {

using Complex = std::complex<double>;

constexpr double kTurn = 2 * std::numbers::pi;

// Where a pixel's centre lies, in a view of that height round the origin.
Complex placeOf(int pixel, double height) {
  const int x = pixel % kPicture.width;
  const int y = pixel / kPicture.width;
  return Complex(x + 0.5 - kPicture.width / 2.0, kPicture.height / 2.0 - y - 0.5) *
         (height / kPicture.height);
}

double brightness(const Float4& color) {
  return color[0] + color[1] + color[2];
}

// The palettes get lighter as their value rises, so the order of the pixels shows the order of the values.
void expectBrightnessFollows(const std::vector<double>& values, const std::vector<Float4>& colors) {
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return values[i]; });
  for (std::size_t i = 1; i < order.size(); ++i)
    ASSERT_GT(brightness(colors[order[i]]), brightness(colors[order[i - 1]]) - 1e-3) << "pixel " << order[i];
  EXPECT_GT(brightness(colors[order.back()]), brightness(colors[order.front()]) + 1);
}

int pixelsThatDiffer(const std::vector<Float4>& a, const std::vector<Float4>& b) {
  int count = 0;
  for (std::size_t i = 0; i < a.size(); ++i)
    count += std::abs(brightness(a[i]) - brightness(b.at(i))) < 0.005 ? 0 : 1;
  return count;
}

TEST_F(Solution, TheSunSetsWhereTheLandscapePutsIt) {
  open("01-first-pixels");
  const std::vector<Float4> colors = screen();
  Complex sum;
  int count = 0;
  for (int i = 0; i < std::ssize(colors); ++i) {
    if (brightness(colors[i]) < 2.85) continue;
    const int y = i / kPicture.width;
    sum += Complex(i % kPicture.width, y);
    ++count;
  }
  ASSERT_GT(count, 10);
  EXPECT_NEAR(sum.real() / count, 0.62 * kPicture.width, 0.7);
  EXPECT_NEAR(sum.imag() / count, 0.47 * kPicture.height, 0.7);
}

TEST_F(Solution, GroupsAndTheirWorkItemsAreNumberedRowByRow) {
  open("02-work-groups", {{"columns", "19"}, {"rows", "11"}});
  const auto groups = read<int>(player, "group_number");
  const auto locals = read<int>(player, "local_number");
  for (int y = 0; y < 11; ++y) {
    for (int x = 0; x < 19; ++x) {
      ASSERT_EQ(groups[y * 19 + x], y / 4 * 3 + x / 8);
      ASSERT_EQ(locals[y * 19 + x], y % 4 * 8 + x % 8);
    }
  }
}

TEST_F(Solution, ThePlanetIsLitByLambertsLaw) {
  open("03-vectors");
  const std::vector<Float4> colors = screen();
  for (int i = 0; i < std::ssize(colors); ++i) {
    const Complex p = placeOf(i, 2.4);
    if (std::norm(p) > 0.99) continue;
    const double cosine = (-3 * p.real() + 2 * p.imag() + 2 * std::sqrt(1 - std::norm(p))) / std::sqrt(17);
    // Every cloud's red lies between these.
    EXPECT_THAT(colors[i][0] / (0.05 + std::max(cosine, 0.0)),
                AllOf(::testing::Gt(0.55), ::testing::Lt(1.01)));
  }
}

TEST_F(Solution, TwoRipplesSpreadAndAdd) {
  open("04-parameters-and-time", {{"wavelength", "11"}, {"frequency", "4"}}, 4);
  const Complex stone(0.4 * kPicture.width, 0.5 * kPicture.height);
  const Complex pointer(0.5 * kPicture.width, 0.5 * kPicture.height);
  std::vector<double> levels;
  for (int y = 0; y < kPicture.height; ++y) {
    for (int x = 0; x < kPicture.width; ++x) {
      const auto ripple = [&](Complex source) {
        return std::sin(kTurn * (std::abs(Complex(x, y) - source) / 11 - 4 * 3.0 / 60));
      };
      levels.push_back(ripple(stone) + ripple(pointer));
    }
  }
  expectBrightnessFollows(levels, screen());
}

TEST_F(Solution, PointsEscapeTheMandelbrotSetAsTheyDoInDoubles) {
  open("05-mandelbrot", {{"iterations", "20"}});
  const auto steps = read<int>(player, "steps");
  int differing = 0;
  for (int i = 0; i < std::ssize(steps); ++i) {
    const Complex c = placeOf(i, 2.4) - 0.65;
    int n = 1;
    for (Complex z = c; n <= 20 && std::abs(z) <= 2; ++n) z = z * z + c;
    differing += steps[i] == n % 21 ? 0 : 1;
  }
  EXPECT_LE(differing, 2);
}

TEST_F(Solution, ThePortedPotentialHasTheSignOfTheOriginal) {
  open("06-porting-c", {{"charges", "0.1,0.7;-0.3,-0.2;0.5,-0.6"}});
  const std::vector<Float4> colors = screen();
  for (int i = 0; i < std::ssize(colors); ++i) {
    const auto from = [&](Complex charge) {
      return 1 / std::sqrt(std::norm(placeOf(i, 2) - charge) + 0.001);
    };
    const double potential = from({0.1, 0.7}) - from({-0.3, -0.2}) + 0.7 * from({0.5, -0.6});
    if (std::abs(potential) < 0.6) continue;
    ASSERT_EQ(colors[i][0] > colors[i][2], potential > 0) << "pixel " << i;
  }
}

TEST_F(Solution, ParticlesKeepTheirAngularMomentumAndFallAsNewtonSays) {
  open("08-particles", {{"count", "61"}, {"pull", "2"}}, 0);
  const auto start = read<Float2>(player, "pos");
  const auto thrown = read<Float2>(player, "vel");
  for (int frame = 0; frame < 10; ++frame) player.renderFrame(1);
  const auto pos = read<Float2>(player, "pos");
  const auto vel = read<Float2>(player, "vel");
  for (std::size_t i = 0; i < pos.size(); ++i) {
    Complex p(start[i][0], start[i][1]);
    Complex v(thrown[i][0], thrown[i][1]);
    ASSERT_NEAR(pos[i][0] * vel[i][1] - pos[i][1] * vel[i][0], (std::conj(p) * v).imag(), 1e-5);
    for (int frame = 0; frame < 10; ++frame) {
      v -= 2.0 / 60 * p / std::pow(std::norm(p) + 0.05, 1.5);
      p += v / 60.0;
    }
    ASSERT_LT(std::abs(p - Complex(pos[i][0], pos[i][1])), 1e-4);
  }
}

TEST_F(Solution, TheKnotsVerticesLieOnItsTubeAndItsHighlightsSaturate) {
  open("09-sharing", {{"side", "37"}});
  const auto vertices = read<Float4>(player, "vertices");
  for (int i = 0; i < 37 * 37; ++i) {
    const auto [x, y, z, w] = vertices[i];
    const Complex middle = 0.8 + std::polar(0.36, 3 * kTurn * i / (37 * 37));
    ASSERT_NEAR(std::abs(Complex(std::hypot(x, z), y) - middle), 0.15, 0.026);
    ASSERT_EQ(w, 1);
  }
  const auto colors = read<std::array<std::uint8_t, 4>>(player, "colors");
  EXPECT_GT(std::ranges::count_if(colors, [](const auto& color) { return color[0] == 255; }), 20);
  EXPECT_TRUE(std::ranges::all_of(colors, [](const auto& color) { return color[3] == 255; }));
}

TEST_F(Solution, TheNebulaIsTheMeanOfItsPhotographs) {
  open("10-half-bug", {{"count", "41"}});
  const auto photos = read<std::uint16_t>(player, "photos");
  const std::vector<Float4> colors = screen();
  std::vector<double> sums(colors.size());
  for (std::size_t i = 0; i < photos.size(); ++i) {
    const int exponent = photos[i] >> 10 & 31;
    const double size = exponent == 0 ? 0 : std::ldexp(1024 + (photos[i] & 1023), exponent - 25);
    sums[i % sums.size()] += photos[i] >> 15 ? -size : size;
  }
  EXPECT_GT(std::ranges::max(sums), 65504) << "a sum of halves must overflow, or the bug would not show";
  expectBrightnessFollows(sums, colors);
}

TEST_F(Solution, CellsAllMoveOnAtOnce) {
  open("11-ping-pong", {{"columns", "19"}, {"rows", "7"}, {"states", "5"}}, 0);
  auto cells = read<int>(player, "cells");
  for (int frame = 0; frame < 3; ++frame) {
    const std::vector<int> old = cells;
    for (int i = 0; i < 19 * 7; ++i) {
      for (const auto& [dx, dy] : {std::pair{1, 0}, {18, 0}, {0, 1}, {0, 6}}) {
        const int neighbour = old[(i / 19 + dy) % 7 * 19 + (i + dx) % 19];
        if (neighbour == (old[i] + 1) % 5) cells[i] = neighbour;
      }
    }
    player.renderFrame(1);
    ASSERT_EQ(read<int>(player, "cells"), cells);
  }
}

TEST_F(Solution, NoBallIsLostAndTheBinsAreBinomial) {
  open("12-races-and-atomics", {{"balls", "640001"}, {"pegs", "6"}}, 2);
  const auto bins = read<int>(player, "bins");
  EXPECT_EQ(std::accumulate(bins.begin(), bins.end(), 0), 640001);
  const std::array ways{1, 6, 15, 20, 15, 6, 1};
  for (std::size_t bin = 0; bin < ways.size(); ++bin)
    EXPECT_NEAR(bins[bin], 10000 * ways[bin], 500 * std::sqrt(ways[bin]));
  EXPECT_THAT(read<int>(player, "record"), ElementsAre(6));
}

TEST_F(Solution, SharedHeightsGiveTheSlopesOfUnsharedOnes) {
  open("13-local-memory");
  EXPECT_EQ(pixelsThatDiffer(screen(), drawnBy(R"(#include "lesson_islands.h"
      kernel void draw(global float4* screen, int2 resolution, uint seed) {
        const int x = get_global_id(0), y = get_global_id(1);
        const float here = terrain(x, y, resolution, seed);
        screen[y * resolution.x + x] = map_color(here, terrain(x + 1, y, resolution, seed) - here, resolution);
      })")),
            0);
}

TEST_F(Solution, TheFoldedRaysAreTheMeanThatALoopGives) {
  open("14-reduction", {{"rays", "29"}});
  // A ray that grazes an edge may fall either side of it in another kernel.
  EXPECT_LE(pixelsThatDiffer(screen(), drawnBy(R"(#include "lesson_rays.h"
      kernel void draw(global float4* screen, int2 resolution, uint seed) {
        const int x = get_global_id(0), y = get_global_id(1);
        float4 sum = 0;
        for (int ray = 0; ray < 29; ++ray) sum += trace_ray(x, y, resolution, ray, seed);
        screen[y * resolution.x + x] = sum / 29;
      })")),
            10);
}

TEST_F(Solution, TheFloodSettlesOneBelowEachCellsHighestNeighbour) {
  constexpr int kSide = 21;
  open("15-vote-bug", {{"columns", "21"}, {"rows", "21"}}, 40);
  const auto levels = read<int>(player, "levels");
  const auto at = [&](int x, int y) {
    return x < 0 || y < 0 || x >= kSide || y >= kSide ? 0 : levels[y * kSide + x];
  };
  EXPECT_LT(std::ranges::count(levels, 0), kSide * kSide * 2 / 3);
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      const int highest = std::max({at(x - 1, y), at(x + 1, y), at(x, y - 1), at(x, y + 1)});
      const bool isRoom = x % 2 == 0 && y % 2 == 0;
      const bool isSpring = x == kSide / 2 && y == kSide / 2;
      if (at(x, y) == 0 && (!isRoom || highest == 0)) continue;
      ASSERT_EQ(at(x, y), isSpring ? highest + 1 : highest - 1) << x << ", " << y;
    }
  }
}

TEST_F(Solution, TheScanWalksTheCreasesOfFoldedPaper) {
  constexpr unsigned kSteps = 1009;
  open("16-scan", {{"steps", "1009"}});
  const auto path = read<std::array<int, 2>>(player, "path");
  Complex start = 1;
  for (unsigned dragon = 0; dragon < 4; ++dragon, start *= Complex(0, 1)) {
    Complex heading = start;
    Complex here;
    for (unsigned n = 1; n <= kSteps; ++n) {
      here += heading;
      ASSERT_THAT(path[dragon * kSteps + n - 1], ElementsAre(here.real(), here.imag()));
      // Crease n turns left if the odd part of n is one more than a multiple of 4.
      heading *= Complex(0, (n >> std::countr_zero(n)) % 4 == 1 ? 1 : -1);
    }
  }
}

TEST_F(Solution, BothTransposesSwapRowsAndColumns) {
  std::vector<std::uint32_t> picture(std::size_t{67} * 35);
  std::iota(picture.begin(), picture.end(), 1);
  for (const char* plain : {"false", "true"}) {
    open("17-coalescing", {{"columns", "67"}, {"rows", "35"}, {"plain", plain}}, 0);
    write(player, "picture", picture);
    player.renderFrame(1);
    const auto turned = read<std::uint32_t>(player, "turned");
    for (std::size_t i = 0; i < picture.size(); ++i)
      ASSERT_EQ(turned[i % 67 * 35 + i / 67], picture[i]) << plain;
  }
}

TEST_F(Solution, TheTableMovesPointsAsTheBranchesDo) {
  open("18-divergence", {{"count", "1009"}, {"plain", "true"}});
  const auto expected = read<float>(player, "pos");
  EXPECT_GT(std::ranges::max(expected), 2);
  write(player, "pos", std::vector<float>(expected.size()));
  open("18-divergence", {{"count", "1009"}});
  EXPECT_THAT(read<float>(player, "pos"), ::testing::Pointwise(::testing::FloatNear(1e-4F), expected));
}

TEST_F(Solution, BothPullsAreTheSumOverAllPairs) {
  for (const char* plain : {"false", "true"}) {
    open("19-n-body", {{"count", "101"}, {"plain", plain}}, 0);
    const auto pos = read<Float4>(player, "pos");
    player.renderFrame(1);
    const auto pull = read<Float4>(player, "pull");
    for (std::size_t i = 0; i < pos.size(); ++i) {
      std::array<double, 3> sum{};
      for (const Float4& other : pos) {
        const double away = std::hypot(other[0] - pos[i][0], other[1] - pos[i][1], other[2] - pos[i][2]);
        for (int axis = 0; axis < 3; ++axis)
          sum[axis] += other[3] * (other[axis] - pos[i][axis]) / std::pow(away * away + 0.004, 1.5);
      }
      for (int axis = 0; axis < 3; ++axis) ASSERT_NEAR(pull[i][axis], sum[axis], 1e-3) << plain;
    }
  }
}

}  // namespace solutions
}  // namespace ks::test
