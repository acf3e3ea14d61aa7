#include "gl/geometry_renderer.h"

#include <algorithm>
#include <array>

#include "render/solids.h"

namespace ks {
namespace {

const void* byteOffset(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes);
}

bool isSoftwareRenderer() {
  const std::string_view name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "Basic Render"},
                             [&](const char* part) { return name.find(part) != std::string_view::npos; });
}

GLenum glScalarOf(const ElementType& type) {
  if (type.isFloating()) return GL_FLOAT;
  if (type.scalarBytes() == 4) return type.isSigned() ? GL_INT : GL_UNSIGNED_INT;
  return type.scalar == Scalar::Short ? GL_SHORT : GL_UNSIGNED_BYTE;
}

// What can be seen through must come after what lies behind it.
enum class Round { Surfaces, SoftEdges, Glows };

Round roundOf(const DrawSpec& spec) {
  if (spec.glows) return Round::Glows;
  return spec.kind == DrawKind::Mesh || spec.kind == DrawKind::Instances ? Round::Surfaces : Round::SoftEdges;
}

void setBlending(const DrawSpec& spec) {
  const bool isOpaque = roundOf(spec) == Round::Surfaces && spec.fragmentShader.empty();
  (isOpaque ? glDisable : glEnable)(GL_BLEND);
  glDepthMask(spec.glows ? GL_FALSE : GL_TRUE);
  if (spec.glows)
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE, GL_ZERO, GL_ONE);
  else
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

}  // namespace

GeometryRenderer::Target::Target(Size extent, int samples, bool hasDepth) : size(extent) {
  GLint largest = 0;
  glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &largest);
  if (size.width > largest || size.height > largest) {
    reject({}, "OpenGL draws geometry up to {} pixels a side here, not {}x{}; choose a smaller --size",
           largest, size.width, size.height);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.id());
  const auto attach = [&](GLenum point, const GlRenderbuffer& buffer, GLenum format) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer.id());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer.id());
  };
  attach(GL_COLOR_ATTACHMENT0, color, GL_RGBA16F);
  if (hasDepth) attach(GL_DEPTH_ATTACHMENT, depth, GL_DEPTH_COMPONENT24);
  if (glGetError() == GL_OUT_OF_MEMORY || glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    reject({}, "OpenGL has no memory to draw geometry at {}x{}; choose a smaller --size", size.width,
           size.height);
}

GeometryRenderer::GeometryRenderer()
    : isSoftware_(isSoftwareRenderer()), drawsIndirectly_(GLAD_GL_ARB_draw_indirect != 0) {}

void GeometryRenderer::build(const std::vector<DrawShaders>& shaders) {
  std::vector<std::unique_ptr<ShaderProgram>> built;
  built.reserve(shaders.size());
  for (const DrawShaders& pair : shaders)
    built.push_back(std::make_unique<ShaderProgram>(pair.vertex, pair.fragment));
  programs_ = std::move(built);
}

void GeometryRenderer::draw(const DrawList& list, const BufferFinder& find) {
  const auto [width, height] = list.size;
  if (!drawn_ || drawn_->size != list.size || resolved_.has_value() != list.multisamples) {
    constexpr int kSamples = 4;
    drawn_.reset();
    resolved_.reset();
    if (list.multisamples) resolved_.emplace(list.size, 0, false);
    drawn_.emplace(list.size, list.multisamples ? kSamples : 0, true);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, drawn_->framebuffer.id());
  glBindVertexArray(vertexArray_.id());
  glViewport(0, 0, width, height);
  glClearColor(0, 0, 0, 0);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  for (const Round round : {Round::Surfaces, Round::SoftEdges, Round::Glows}) {
    for (const Draw& one : list.draws) {
      if (roundOf(*one.spec) == round && one.command.vertices > 0) drawOne(one, list, find);
    }
  }
  glDepthMask(GL_TRUE);
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_BLEND);
  glUseProgram(0);  // a program in use would outlive its deletion
  if (resolved_) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_->framebuffer.id());
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void GeometryRenderer::drawOne(const Draw& draw, const DrawList& list, const BufferFinder& find) {
  const ShaderProgram& program = *programs_.at(draw.line);
  setBlending(*draw.spec);
  program.use();
  program.setUniforms(list.uniforms);
  for (const ShaderProgram::Variable& attribute : program.attributes()) feed(attribute, draw, find);
  const GLuint indices = draw.spec->kind != DrawKind::Mesh ? buffersOf(draw.spec->solid).indices.id()
                         : draw.indices                    ? find(*draw.indices)
                                                           : 0;
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);

  if (draw.indirect && drawsIndirectly_) {
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, find(*draw.indirect));
    if (indices)
      glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, nullptr);
    else
      glDrawArraysIndirect(GL_TRIANGLES, nullptr);
  } else {
    DrawCommand command = draw.command;
    if (draw.indirect) {
      glBindBuffer(GL_ARRAY_BUFFER, find(*draw.indirect));
      glGetBufferSubData(GL_ARRAY_BUFFER, 0, sizeof command, &command);
    }
    const auto vertices = static_cast<GLsizei>(command.vertices);
    const auto instances = static_cast<GLsizei>(command.instances);
    if (indices)
      glDrawElementsInstanced(GL_TRIANGLES, vertices, GL_UNSIGNED_INT, nullptr, instances);
    else
      glDrawArrays(GL_TRIANGLES, 0, vertices);
  }

  // Or the vertex array would keep the buffers alive.
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
  glBindBuffer(GL_ARRAY_BUFFER, 0);
  for (const ShaderProgram::Variable& attribute : program.attributes()) {
    glDisableVertexAttribArray(attribute.location);
    glVertexAttribPointer(attribute.location, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
  }
}

void GeometryRenderer::feed(const ShaderProgram::Variable& variable, const Draw& draw,
                            const BufferFinder& find) {
  constexpr std::string_view kEnd = "_end";
  const GLint at = variable.location;
  const bool isEnd = !draw.attributes.contains(variable.name) && variable.name.ends_with(kEnd);
  const auto found =
      draw.attributes.find(variable.name.substr(0, variable.name.size() - (isEnd ? kEnd.size() : 0)));
  if (found == draw.attributes.end()) return;
  const Attribute& attribute = found->second;
  const bool isInstanced = draw.spec->kind != DrawKind::Mesh;

  if (attribute.buffer) {
    const ElementType type = attribute.buffer->array.type;
    const auto stride = static_cast<GLsizei>(type.bytes() * (draw.spec->kind == DrawKind::Lines ? 2 : 1));
    const void* first = byteOffset(isEnd ? type.bytes() : 0);
    glBindBuffer(GL_ARRAY_BUFFER, find(*attribute.buffer));
    if (variable.isInteger())
      glVertexAttribIPointer(at, type.lanes, glScalarOf(type), stride, first);
    else
      glVertexAttribPointer(at, type.lanes, glScalarOf(type), type.scalarBytes() < 4, stride, first);
    glVertexAttribDivisor(at, isInstanced ? 1 : 0);
    glEnableVertexAttribArray(at);
  } else if (attribute.constant.empty()) {
    glBindBuffer(GL_ARRAY_BUFFER, buffersOf(draw.spec->solid).vertices.id());
    glVertexAttribPointer(at, 3, GL_FLOAT, GL_FALSE, sizeof(SolidMesh::Vertex),
                          byteOffset(variable.name == "corner" ? 0 : sizeof(glm::vec3)));
    glVertexAttribDivisor(at, 0);
    glEnableVertexAttribArray(at);
  } else {
    std::array<GLdouble, 4> lanes{0, 0, 0, 1};
    std::ranges::copy(attribute.constant, lanes.begin());
    glVertexAttrib4dv(at, lanes.data());
  }
}

const GeometryRenderer::SolidBuffers& GeometryRenderer::buffersOf(Solid solid) {
  const auto [entry, isNew] = solids_.try_emplace(solid);
  const auto fill = [](const GlBuffer& buffer, const auto& items) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer.id());
    glBufferData(GL_ARRAY_BUFFER, std::ssize(std::as_bytes(std::span(items))), items.data(), GL_STATIC_DRAW);
  };
  if (isNew) {
    fill(entry->second.vertices, meshOf(solid).vertices);
    fill(entry->second.indices, meshOf(solid).indices);
  }
  return entry->second;
}

void GeometryRenderer::readLayer(void* memory) const {
  const Target& target = resolved_ ? *resolved_ : drawn_.value();
  glBindFramebuffer(GL_READ_FRAMEBUFFER, target.framebuffer.id());
  glReadPixels(0, 0, target.size.width, target.size.height, GL_RGBA, GL_HALF_FLOAT, memory);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
}

void GeometryRenderer::readLayerInto(GLuint buffer) const {
  glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
  readLayer(nullptr);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

}  // namespace ks
