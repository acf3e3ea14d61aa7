// Controls, worked out for one device: every parameter has its value and every buffer its shape.
#pragma once

#include <kernelscope/controls.h>
#include <kernelscope/host_array.h>

#include <map>
#include <memory>
#include <set>
#include <string>

#include "opencl/program.h"
#include "scene/builtins.h"
#include "scene/scene.h"

namespace ks {

struct BufferLayout {
  ElementType type;
  Shape shape;
  bool pingpong = false;

  bool operator==(const BufferLayout&) const = default;
};

// What declarations can ask about a device.
struct DeviceTraits {
  bool takesCpuDefaults = true;
  std::int64_t cores = 1;
  std::int64_t lanes = 1;
  bool usesCpuKernels = true;
  bool isNvidia = false;
  bool hasFp64 = true;

  // True for a condition that is not about the device.
  bool suits(const Condition& condition) const;
};

struct Configuration {
  Controls controls;
  DeviceTraits device;
  Parameters parameters;
  Size canvas;
  Tile tile;
  std::map<std::string, BufferLayout> layouts;                       // `screen` too
  std::map<std::string, std::shared_ptr<const HostArray>> contents;  // what the sources gave
  Settings digests;          // of the files that they read, by path; empty where it cannot be known
  bool drawsPoints = false;  // as GL points, not by splatting
  OwnTypes types;            // of its buffers; those that are not here stay unmeasured

  const SceneSpec& spec() const { return controls.scene->spec; }
  // "points", "splat", or "" if the scene shows no points.
  const char* rendererName() const { return !spec().points ? "" : drawsPoints ? "points" : "splat"; }
  // What a parameter is unless a setting or a source says otherwise.
  Value defaultOf(const ParamSpec& param) const;
  bool isAtDefault(const ParamSpec& param) const {
    return !controls.settings.contains(param.name) && parameters.at(param.name) == defaultOf(param);
  }
  // Those that the level of `controls.fit` has chosen.
  Settings fittedSettings() const;
  Macros macros() const;
  bool holds(const std::vector<Condition>& conditions) const;
  bool shows(const DrawSpec& draw) const { return holds(draw.conditions); }
  bool showsGeometry() const;
  // Those that OpenGL reads.
  std::set<std::string> vertexBuffers() const;
  // What a snapshot holds: the scene's buffers, but for `scratch` ones.
  std::set<std::string> stateBuffers() const;
  std::int64_t evaluate(const Expression& expression, std::int64_t iteration = 0) const;
  Shape evaluate(const std::vector<Expression>& extents, std::int64_t iteration = 0) const;
  // Works out `canvas`, `tile` and `layouts` from the rest.
  void layOut();
};

}  // namespace ks
