// Draws vertex buffers as GL points, then glows and tone-maps them as the Developer does for splats.
#pragma once

#include <memory>
#include <vector>

#include "gl/gl_objects.h"
#include "runtime/presenter.h"

namespace ks {

class PointRenderer {
 public:
  // `cloud` says what the two GL buffers hold. `colors` is ignored if the cloud has none.
  void draw(const PointCloud& cloud, GLuint positions, GLuint colors, const Look& look,
            const GlTexture& target);

 private:
  void allocate(Size size, GLint format);
  void addUpLight(const PointCloud& cloud, GLuint positions, GLuint colors);
  void spreadGlow();
  void drawInto(const GlTexture& target) const;

  GlProgram points_{"points.vert", "points.frag"};
  GlProgram bloom_{"whole_picture.vert", "bloom.frag"};
  GlProgram develop_{"whole_picture.vert", "develop.frag"};
  GlVertexArray vertices_;
  GlFramebuffer framebuffer_;
  GLint format_ = 0;
  std::unique_ptr<GlTexture> light_;
  std::vector<std::unique_ptr<GlTexture>> glow_;
};

}  // namespace ks
