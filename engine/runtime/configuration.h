// Controls, worked out for one device: every parameter has its value and every buffer its shape.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "runtime/controls.h"
#include "scene/host_array.h"

namespace ks {

struct BufferLayout {
  ElementType type;
  Shape shape;
  bool pingpong = false;

  bool operator==(const BufferLayout&) const = default;
};

struct Configuration {
  Controls controls;
  Parameters parameters;
  Size canvas;
  Tile tile;
  std::map<std::string, BufferLayout> layouts;                       // `screen` too
  std::map<std::string, std::shared_ptr<const HostArray>> contents;  // what the sources gave
  bool drawsPoints = false;                                          // as GL points, not by splatting

  const SceneSpec& spec() const { return controls.scene->spec; }
  std::int64_t evaluate(const Expression& expression, std::int64_t iteration = 0) const;
  Shape evaluate(const std::vector<Expression>& extents, std::int64_t iteration = 0) const;
  // Works out `canvas`, `tile` and `layouts` from the rest.
  void layOut();
};

}  // namespace ks
