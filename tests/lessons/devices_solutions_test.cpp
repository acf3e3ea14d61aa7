// The solutions of the chapter on images, limits and meshes, held to what their lessons' texts say.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <utility>

#include "solution_fixture.h"

namespace ks::test::solutions::devices {

using DevicesSolution = Solution;
using Vector = std::array<double, 3>;

// The pixel of a row that shows at `position`, when every other copy of the row is flipped.
int mirrored(int position, int length) {
  const int inPair = (position % (2 * length) + 2 * length) % (2 * length);
  return inPair < length ? inPair : 2 * length - 1 - inPair;
}

Vector between(const Float4& from, const Float4& to) {
  return {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
}

Vector crossOf(const Vector& a, const Vector& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

double cosineOf(const Vector& a, const Vector& b) {
  return (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) /
         (std::hypot(a[0], a[1], a[2]) * std::hypot(b[0], b[1], b[2]));
}

TEST_F(DevicesSolution, TheSamplerBlendsTheFourNearestPixelsOfMirroredCopies) {
  constexpr int kColumns = 13;
  constexpr int kRows = 29;
  open("30-images", {{"columns", "13"}, {"rows", "29"}, {"petals", "3"}});
  const auto glass = read<Float4>(player, "glass");
  const auto places = read<Float2>(player, "places");
  const auto light = read<float>(player, "light");
  const std::vector<Float4> colors = screen();
  for (std::size_t i = 0; i < colors.size(); ++i) {
    const auto [x, y] = places[i];
    const int left = static_cast<int>(std::floor(x));
    const int top = static_cast<int>(std::floor(y));
    for (std::size_t lane = 0; lane < 3; ++lane) {
      double blend = 0;
      for (const int row : {top, top + 1}) {
        for (const int column : {left, left + 1}) {
          const double weight = (1 - std::abs(double{x} - column)) * (1 - std::abs(double{y} - row));
          blend += weight * glass[mirrored(row, kRows) * kColumns + mirrored(column, kColumns)][lane];
        }
      }
      // A GPU's weights have 8 bits.
      ASSERT_NEAR(colors[i][lane], light[i] * blend, 0.015) << "pixel " << i;
    }
  }
}

TEST_F(DevicesSolution, FusedStrokesEqualSeparateLaunchesInGroupsOfAnySize) {
  // The combs drift with time, so each run needs a player of its own.
  const auto combed = [](const Settings& settings) {
    Player fresh;
    Controls controls = controlsFor(makeScene(solutionFile("31-roofline")), settings, kPicture);
    controls.sizeOverridesScene = true;
    play(fresh, controls, 2);
    return read<float>(fresh, "points");
  };
  const std::vector<float> expected = combed({{"strokes", "7"}, {"plain", "true"}});
  EXPECT_GT(std::abs(expected[1] - expected[3]), 0.01) << "a row must not stay straight";
  for (const char* team : {"8", "48"}) {
    EXPECT_THAT(combed({{"strokes", "7"}, {"team", team}}),
                ::testing::Pointwise(::testing::FloatNear(2e-3F), expected));
  }
}

TEST_F(DevicesSolution, TheShellIsOneTubeThatIsOpenOnlyAtItsEnds) {
  constexpr std::uint32_t kAround = 7;
  constexpr std::uint32_t kRings = 5;
  open("32-mesh", {{"around", "7"}, {"rings", "5"}});
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges;
  for (const auto& corners : read<std::array<std::uint32_t, 3>>(player, "indices")) {
    for (std::size_t k = 0; k < 3; ++k) ++edges[{corners[k], corners[(k + 1) % 3]}];
  }
  // Triangles that face the same way run along the edge that they share in opposite directions.
  std::map<std::uint32_t, std::uint32_t> openEdgesByRing;
  for (const auto& [edge, uses] : edges) {
    ASSERT_EQ(uses, 1);
    if (!edges.contains({edge.second, edge.first})) ++openEdgesByRing[edge.first / kAround];
  }
  EXPECT_THAT(openEdgesByRing,
              ElementsAre(::testing::Pair(0U, kAround), ::testing::Pair(kRings - 1, kAround)));
  EXPECT_THAT(read<int>(player, "good_triangles"), ::testing::Each(2));
}

TEST_F(DevicesSolution, TheShellsNormalsPointOutOfTheTubeAsItsTrianglesDo) {
  constexpr std::size_t kAround = 32;
  open("32-mesh", {{"around", "32"}, {"rings", "2000"}});
  const auto vertices = read<Float4>(player, "vertices");
  const auto normals = read<Float4>(player, "normals");
  for (const auto& [a, b, c] : read<std::array<std::uint32_t, 3>>(player, "indices")) {
    const Vector normal = between({}, normals[a]);
    const Vector front = crossOf(between(vertices[a], vertices[b]), between(vertices[a], vertices[c]));
    const Float4& opposite = vertices[a / kAround * kAround + (a + kAround / 2) % kAround];
    ASSERT_NEAR(std::hypot(normal[0], normal[1], normal[2]), 1, 1e-3);
    ASSERT_GT(cosineOf(normal, front), 0.7) << "vertex " << a;
    ASSERT_GT(cosineOf(normal, between(opposite, vertices[a])), 0) << "vertex " << a;
  }
}

}  // namespace ks::test::solutions::devices
