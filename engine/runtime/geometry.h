// A scene's `show` lines of geometry, from its buffers to a layer of pixels.
#pragma once

#include "render/backend.h"
#include "render/draw_assembler.h"
#include "runtime/buffer_set.h"
#include "runtime/builtin_values.h"

namespace ks {

class Geometry {
 public:
  Geometry(Backend& backend, BufferSet& buffers)
      : backend_(backend), buffers_(buffers), assembler_(*backend.allocator) {}

  // Finds OpenGL and builds the shaders, if anything is to be drawn. If it refuses, all is as it was.
  void prepare(const Configuration& configuration);
  // Why what is to be drawn cannot be, or "".
  std::string obstacle(const Configuration& configuration) const;

  // The first belongs inside Allocator::withVertexBuffers, and the second after it.
  DrawList assemble(const Configuration& configuration, const FrameTime& frameTime);
  void rasterize(const DrawList& list);

  const DeviceArray& layer() const { return layer_; }
  bool isJagged() const { return isJagged_; }

 private:
  std::optional<DrawBuffer> bufferNamed(const Configuration& configuration, const std::string& name);

  Backend& backend_;
  BufferSet& buffers_;
  DrawAssembler assembler_;
  std::string whyNoGl_;
  ScenePtr built_;
  DeviceArray layer_;
  bool isJagged_ = false;
};

}  // namespace ks
