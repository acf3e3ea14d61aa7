// The small shapes of `show instances`. Each fits a cube of side 1 round the origin, and points along z.
#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <vector>

#include "scene/draw_spec.h"

namespace ks {

struct SolidMesh {
  struct Vertex {
    glm::vec3 position{0};
    glm::vec3 normal{0};  // zero on a flat face, whose shader finds its own, so that faces can share corners
  };

  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
};

const SolidMesh& meshOf(Solid solid);

}  // namespace ks
