// Draws a DrawList with the OpenGL context that is current, the same way above both transports.
#pragma once

#include <functional>

#include "gl/shader_program.h"
#include "render/draw_list.h"

namespace ks {

class GeometryRenderer {
 public:
  // Names the GL buffer that holds a DrawBuffer.
  using BufferFinder = std::function<GLuint(const DrawBuffer&)>;

  GeometryRenderer();

  void build(const std::vector<DrawShaders>& shaders);
  void draw(const DrawList& list, const BufferFinder& find);
  // Copies what was drawn, as kLayerType, to host memory or else to a GL buffer.
  void readLayer(void* memory) const;
  void readLayerInto(GLuint buffer) const;
  bool isSoftware() const { return isSoftware_; }

 private:
  struct Target {
    Target(Size extent, int samples, bool hasDepth);

    Size size;
    GlFramebuffer framebuffer;
    GlRenderbuffer color;
    GlRenderbuffer depth;
  };
  struct SolidBuffers {
    GlBuffer vertices;
    GlBuffer indices;
  };

  void drawOne(const Draw& draw, const DrawList& list, const BufferFinder& find);
  void feed(const ShaderProgram::Variable& variable, const Draw& draw, const BufferFinder& find);
  const SolidBuffers& buffersOf(Solid solid);

  bool isSoftware_ = false;
  bool drawsIndirectly_ = false;
  std::vector<std::unique_ptr<ShaderProgram>> programs_;
  std::map<Solid, SolidBuffers> solids_;
  GlVertexArray vertexArray_;
  std::optional<Target> drawn_;
  std::optional<Target> resolved_;  // with multisampling
};

}  // namespace ks
