#include <support/support.h>

#include <glm/glm.hpp>
#include <map>
#include <numbers>
#include <random>

namespace ks::test {
namespace metaballs {

using Triangles = std::vector<glm::uvec4>;

Triangles trianglesOf(Player& player) {
  Triangles triangles = read<glm::uvec4>(player, "triangles");
  triangles.resize(read<std::uint32_t>(player, "totals")[0]);
  return triangles;
}

// The edges that are not walked exactly once in each direction.
int openEdges(const Triangles& triangles) {
  std::map<std::pair<unsigned, unsigned>, int> walks;
  for (const glm::uvec4& triangle : triangles)
    for (int k = 0; k < 3; ++k) ++walks[{triangle[k], triangle[(k + 1) % 3]}];
  int open = 0;
  for (const auto& [edge, count] : walks) open += count != 1 || !walks.contains({edge.second, edge.first});
  return open;
}

double volumeOf(Player& player) {
  const auto vertices = read<glm::vec4>(player, "vertices");
  double volume = 0;
  for (const glm::uvec4& t : trianglesOf(player))
    volume += glm::determinant(glm::dmat3(vertices[t.x], vertices[t.y], vertices[t.z])) / 6;
  return volume;
}

// Smooth balls seldom make an ambiguous face, but random signs put every case beside many others.
TEST(Metaballs, TheCasesCloseAFieldOfRandomSigns) {
  Player player;
  play(player, controlsFor("metaballs", {{"side", "16"}}), 0);
  const auto cases = read<std::uint64_t>(player, "cases");

  constexpr int side = 24;
  constexpr int strides[] = {1, side, side * side};
  std::vector<int> inside(side * side * side), points;
  std::mt19937 random(1);
  for (int i = 0; i < side * side * side; ++i) {
    const glm::ivec3 point(i % side, i / side % side, i / side / side);
    if (std::max({point.x, point.y, point.z}) == side - 1) continue;
    points.push_back(i);
    inside[i] = std::min({point.x, point.y, point.z}) > 0 && random() % 2;
  }

  Triangles triangles;
  std::vector<int> uses(256);
  for (const int point : points) {
    int corners = 0;
    for (int k = 0; k < 8; ++k)
      corners |= inside[point + (k & 1) + (k >> 1 & 1) * strides[1] + (k >> 2) * strides[2]] << k;
    ++uses[corners];
    std::uint64_t edges = cases[corners];
    for (auto left = edges >> 60; left > 0; --left) {
      glm::uvec4& triangle = triangles.emplace_back(0);
      for (int k = 0; k < 3; ++k, edges >>= 4) {
        const int edge = static_cast<int>(edges & 15), axis = edge / 4;
        const int start =
            point + (edge & 1) * strides[(axis + 1) % 3] + (edge >> 1 & 1) * strides[(axis + 2) % 3];
        ASSERT_NE(inside[start], inside[start + strides[axis]]) << "case " << corners;
        triangle[k] = static_cast<unsigned>(3 * start + axis);
      }
    }
  }
  EXPECT_THAT(uses, Not(::testing::Contains(0)));
  for (int corners = 1; corners < 255; ++corners) EXPECT_GT(cases[corners] >> 60, 0u);
  EXPECT_EQ(openEdges(triangles), 0);
}

TEST(Metaballs, OneBallHasTheVolumeOfASphere) {
  Player player;
  for (const double radius : {0.25, 0.65}) {
    for (const char* reach : {"1.5", "3"}) {
      play(player,
           controlsFor("metaballs",
                       {{"side", "80"}, {"balls", "1"}, {"size", std::to_string(radius)}, {"reach", reach}}));
      EXPECT_NEAR(volumeOf(player) / (4 * std::numbers::pi / 3 * std::pow(radius, 3)), 1, 0.01);
    }
  }
}

TEST(Metaballs, TheSurfaceIsClosedAtTheEndsOfTheSliders) {
  Player player;
  player.setFixedDt(0.1);
  for (const char* balls : {"2", "64"}) {
    for (const char* reach : {"1.5", "3"}) {
      Controls controls = controlsFor("metaballs", {{"side", "32"},
                                                    {"balls", balls},
                                                    {"reach", reach},
                                                    {"size", "0.65"},
                                                    {"scatter", "1"},
                                                    {"speed", "4"}});
      controls.pointer = {glm::dvec2(68, 24), 1};  // pulls the crowd against a wall
      play(player, controls, 8);
      EXPECT_EQ(openEdges(trianglesOf(player)), 0);
      EXPECT_GT(volumeOf(player), 0.1);
    }
  }
}

TEST(Metaballs, ThePointerDrawsBallsToItself) {
  Player player;
  Controls controls = controlsFor("metaballs", {{"side", "16"}, {"speed", "0"}});
  const auto nearTheMiddle = [&] {
    return std::ranges::count_if(read<glm::vec4>(player, "spheres"), [](const glm::vec4& ball) {
      return ball.w > 0 && glm::length(glm::vec2(ball)) < 0.15f;
    });
  };
  player.setFixedDt(0.1);
  play(player, controls);
  const auto before = nearTheMiddle();
  controls.pointer = {glm::dvec2(32, 24), 1};
  play(player, controls, 15);
  EXPECT_GT(nearTheMiddle(), before + 2);
}

}  // namespace metaballs
}  // namespace ks::test
