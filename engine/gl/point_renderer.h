// Draws vertex buffers as GL points, then glows and tone-maps them as the PostProcessor does for splats.
#pragma once

#include <memory>
#include <vector>

#include "gl/shader_program.h"
#include "render/display.h"

namespace ks {

class PointRenderer {
 public:
  // `cloud` says what the two GL buffers hold. `colors` is ignored if the cloud has none.
  void draw(const PointCloud& cloud, GLuint positions, GLuint colors, const ToneMapping& toneMapping,
            const GlTexture& target);

 private:
  void allocate(Size size, GLint format);
  void addUpLight(const PointCloud& cloud, GLuint positions, GLuint colors);
  void spreadGlow();
  void drawInto(const GlTexture& target) const;

  ShaderProgram points_{"points.vert", "points.frag"};
  ShaderProgram bloom_{"whole_picture.vert", "bloom.frag"};
  ShaderProgram toneMap_{"whole_picture.vert", "tone_map.frag"};
  GlVertexArray vertices_;
  GlFramebuffer framebuffer_;
  GLint format_ = 0;
  std::unique_ptr<GlTexture> light_;
  std::vector<std::unique_ptr<GlTexture>> glow_;
};

}  // namespace ks
