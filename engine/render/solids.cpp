#include "render/solids.h"

#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

namespace ks {
namespace {

SolidMesh faceted(const std::vector<glm::vec3>& corners, std::vector<std::uint32_t> indices) {
  SolidMesh mesh{.indices = std::move(indices)};
  for (const glm::vec3& corner : corners) mesh.vertices.push_back({corner / 2.0F});
  return mesh;
}

// A point of an outline, which has its distance from the z axis in x.
using OutlinePoint = SolidMesh::Vertex;

// Turns an outline about the z axis.
SolidMesh turned(const std::vector<OutlinePoint>& outline) {
  constexpr std::uint32_t kSteps = 16;
  SolidMesh mesh;
  for (std::uint32_t ring = 0; ring < outline.size(); ++ring) {
    const bool hasBand = ring > 0 && outline[ring].position != outline[ring - 1].position;
    for (std::uint32_t step = 0; step < kSteps; ++step) {
      const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(step) / kSteps;
      const auto turn = [&](glm::vec3 v) {
        return glm::vec3(v.x * std::cos(angle), v.x * std::sin(angle), v.z);
      };
      mesh.vertices.push_back({turn(outline[ring].position), turn(outline[ring].normal)});
      const std::uint32_t here = ring * kSteps + step;
      const std::uint32_t next = ring * kSteps + (step + 1) % kSteps;
      if (hasBand)
        mesh.indices.insert(mesh.indices.end(),
                            {here - kSteps, next - kSteps, next, here - kSteps, next, here});
    }
  }
  return mesh;
}

// The same with a crease at each point, given as radius and z.
SolidMesh turnedWithCreases(const std::vector<std::array<float, 2>>& points) {
  std::vector<OutlinePoint> outline;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const glm::vec3 from(points[i - 1][0], 0, points[i - 1][1]);
    const glm::vec3 to(points[i][0], 0, points[i][1]);
    const glm::vec3 normal = glm::normalize(glm::vec3(to.z - from.z, 0, from.x - to.x));
    outline.insert(outline.end(), {{from, normal}, {to, normal}});
  }
  return turned(outline);
}

SolidMesh sphere() {
  constexpr int kBands = 8;
  std::vector<OutlinePoint> outline;
  for (int i = 0; i <= kBands; ++i) {
    const float angle = std::numbers::pi_v<float> * static_cast<float>(i) / kBands;
    const glm::vec3 outward(std::sin(angle), 0, -std::cos(angle));
    outline.push_back({outward / 2.0F, outward});
  }
  return turned(outline);
}

}  // namespace

const SolidMesh& meshOf(Solid solid) {
  // In the order of Solid.
  static const std::array kMeshes{
      faceted({{-1, -1, -1},
               {1, -1, -1},
               {-1, 1, -1},
               {1, 1, -1},
               {-1, -1, 1},
               {1, -1, 1},
               {-1, 1, 1},
               {1, 1, 1}},
              {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
               2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5}),
      sphere(),
      turnedWithCreases({{0, -0.5F}, {0.3F, -0.5F}, {0, 0.5F}}),
      turnedWithCreases({{0, -0.5F}, {0.05F, -0.5F}, {0.05F, 0.15F}, {0.15F, 0.15F}, {0, 0.5F}}),
      faceted({{0, 0, 1}, {0, 1, -0.41F}, {-0.87F, -0.5F, -0.41F}, {0.87F, -0.5F, -0.41F}},
              {0, 1, 2, 0, 2, 3, 0, 3, 1, 1, 3, 2}),
      faceted({{0, 0, 1}, {0, -0.1F, -0.5F}, {-0.8F, 0.25F, -1}, {0.8F, 0.25F, -1}}, {0, 1, 2, 0, 3, 1}),
      faceted({{-1, -1, 0}, {1, -1, 0}, {-1, 1, 0}, {1, 1, 0}}, {0, 1, 2, 1, 3, 2})};
  return kMeshes.at(static_cast<std::size_t>(solid));
}

}  // namespace ks
