#include "gl/point_renderer.h"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "render/post_processor.h"

namespace ks {

void PointRenderer::draw(const PointCloud& cloud, GLuint positions, GLuint colors,
                         const ToneMapping& toneMapping, const GlTexture& target) {
  // Half floats blend much faster, but stop counting at about a thousand times what one point adds.
  constexpr float kFaintestForHalves = 0.1F;
  allocate(target.size(), std::max({cloud.light.r, cloud.light.g, cloud.light.b}) < kFaintestForHalves
                              ? GL_RGBA32F
                              : GL_RGBA16F);
  glBindVertexArray(vertices_.id());
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
  addUpLight(cloud, positions, colors);
  if (toneMapping.bloom > 0) spreadGlow();

  drawInto(target);
  toneMap_.use();
  glUniform1i(toneMap_.uniform("glow"), 1);
  glUniform1f(toneMap_.uniform("exposure"), toneMapping.exposure);
  glUniform1f(toneMap_.uniform("bloom"), toneMapping.bloom);
  glUniform1i(toneMap_.uniform("curve"), static_cast<int>(toneMapping.curve));
  glActiveTexture(GL_TEXTURE1);
  glBindTexture(GL_TEXTURE_2D, glow_.front()->id());
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, light_->id());
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glUseProgram(0);  // a program in use would outlive its deletion
}

void PointRenderer::allocate(Size size, GLint format) {
  if (light_ && light_->size() == size && format_ == format) return;
  format_ = format;
  light_ = std::make_unique<GlTexture>(size, format);
  glow_.clear();
  for (const Size level : bloomLevels(size)) glow_.push_back(std::make_unique<GlTexture>(level, format));
}

void PointRenderer::addUpLight(const PointCloud& cloud, GLuint positions, GLuint colors) {
  drawInto(*light_);
  glClearColor(0, 0, 0, 0);
  glClear(GL_COLOR_BUFFER_BIT);
  points_.use();
  glUniformMatrix4fv(points_.uniform("to_clip"), 1, GL_FALSE, glm::value_ptr(cloud.toClip));
  glUniform3fv(points_.uniform("light"), 1, glm::value_ptr(cloud.light));

  const std::int64_t count =
      std::min(cloud.positions.length(), cloud.colors.value_or(cloud.positions).length());
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
  glVertexAttrib4f(1, 1, 1, 1, 1);  // white, unless there is a buffer of colours
  // Neighbours in a buffer often share a pixel and would queue up to blend, so each draw takes every eighth.
  constexpr int kDraws = 8;
  for (int first = 0; first < kDraws; ++first) {
    const auto feed = [&](GLuint attribute, GLuint buffer, const ElementType& type) {
      glBindBuffer(GL_ARRAY_BUFFER, buffer);
      glVertexAttribPointer(attribute, std::min(3, type.lanes),
                            type.isFloating() ? GL_FLOAT : GL_UNSIGNED_BYTE, GL_TRUE, kDraws * type.bytes(),
                            reinterpret_cast<const void*>(first * type.bytes()));
      glEnableVertexAttribArray(attribute);
    };
    feed(0, positions, cloud.positions.type);
    if (cloud.colors) feed(1, colors, cloud.colors->type);
    glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>((count - first + kDraws - 1) / kDraws));
  }
  glDisable(GL_BLEND);
  glDisableVertexAttribArray(0);
  glDisableVertexAttribArray(1);
}

void PointRenderer::spreadGlow() {
  enum Stage { Quarter, Halve, Enlarge };
  bloom_.use();
  const auto resample = [&](Stage stage, const GlTexture& to, const GlTexture& from) {
    drawInto(to);
    glUniform1i(bloom_.uniform("stage"), stage);
    glBindTexture(GL_TEXTURE_2D, from.id());
    glDrawArrays(GL_TRIANGLES, 0, 3);
  };
  resample(Quarter, *glow_[0], *light_);
  for (std::size_t i = 1; i < glow_.size(); ++i) resample(Halve, *glow_[i], *glow_[i - 1]);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  for (std::size_t i = glow_.size() - 1; i > 0; --i) resample(Enlarge, *glow_[i - 1], *glow_[i]);
  glDisable(GL_BLEND);
}

void PointRenderer::drawInto(const GlTexture& target) const {
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.id(), 0);
  glViewport(0, 0, target.size().width, target.size().height);
}

}  // namespace ks
