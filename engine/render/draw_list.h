// One frame's geometry, ready for OpenGL: every index is in range, and no buffer is too short.
#pragma once

#include <kernelscope/bitmap.h>

#include <map>
#include <optional>

#include "opencl/device_array.h"
#include "scene/shaders.h"

namespace ks {

// Made by Allocator::allocateVertices.
struct DrawBuffer {
  DeviceArray array;
  std::uint64_t version = 0;  // new whenever the contents are
};

struct Attribute {
  std::optional<DrawBuffer> buffer;
  std::vector<double> constant;  // without a buffer
};

// The words of OpenGL's indirect draws, with or without indices.
struct DrawCommand {
  std::uint32_t vertices = 0;
  std::uint32_t instances = 1;
  std::array<std::uint32_t, 3> offsets{};
};

// A mesh has an element of each attribute to a vertex. The others draw their solid once for each element, or
// for lines once for each two.
struct Draw {
  std::size_t line = 0;  // which of the scene's `draws` and shaders
  const DrawSpec* spec = nullptr;
  std::map<std::string, Attribute> attributes;
  std::optional<DrawBuffer> indices;  // of a mesh
  DrawCommand command;
  std::optional<DrawBuffer> indirect;  // a DrawCommand that a kernel wrote, in place of that
};

struct DrawList {
  Size size;
  std::vector<Draw> draws;
  std::map<std::string, std::vector<double>> uniforms;
  bool multisamples = false;  // if not, the layer's edges are jagged
};

// What a DrawList becomes: half floats, with the bottom row first and the colours multiplied by alpha.
inline const ElementType kLayerType{Scalar::UShort, 4};

class Rasterizer {
 public:
  virtual ~Rasterizer() = default;

  // Replaces all the shaders, or else throws and keeps the old ones.
  virtual void build(const std::vector<DrawShaders>& shaders) = 0;
  // Call it outside Allocator::withVertexBuffers.
  virtual void draw(const DrawList& list, const DeviceArray& layer) = 0;
  virtual bool isSoftware() const = 0;
};

}  // namespace ks
