#include "runtime/geometry.h"

#include <climits>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "base/text.h"
#include "gl/windowless_rasterizer.h"
#include "opencl/kernel_style.h"
#include "runtime/builtin_values.h"

namespace ks {
namespace {

void checkLengths(const DrawSpec& draw, const Configuration& configuration) {
  const Shape& shape = configuration.layouts.at(draw.positions()).shape;
  const BufferLayout* indices = draw.indices.empty() ? nullptr : &configuration.layouts.at(draw.indices);
  if (!indices && draw.corners() > 1 && shape.size() > 2)
    reject(draw.location, "'{}' takes a list or a two-dimensional grid, not {}", draw.verb(),
           formatShape(shape));
  for (const auto& entry : draw.attributes) {
    const auto buffer = configuration.layouts.find(entry.second.name);
    if (buffer == configuration.layouts.end() || elementCount(buffer->second.shape) >= elementCount(shape))
      continue;
    reject(draw.location, "'{}' has {} elements, which is too few for the {} of '{}'", buffer->first,
           elementCount(buffer->second.shape), elementCount(shape), draw.positions());
  }
  const Topology topology(draw, shape, indices ? &indices->type : nullptr);
  if (elementCount(shape) > INT_MAX ||
      topology.primitivesOf(elementCount(indices ? indices->shape : shape)) > INT_MAX / draw.corners())
    reject(draw.location, "'{}' draws at most {} vertices", draw.verb(), INT_MAX);
}

// With a triangle for every pixel or two, multisampling shades each pixel many times over for the sake
// of an outline, which can be smoothed afterwards as well.
bool isAllFineSheets(const DrawList& list) {
  return std::ranges::all_of(list.draws, [&](const Draw& draw) {
    const bool isSheet = draw.spec->kind == DrawKind::Mesh && draw.spec->indices.empty() && draw.indices;
    return isSheet && draw.command.vertices / 3 >= list.size.pixels() / 2;
  });
}

// As sample_position in view.h.
glm::dvec2 jitterOf(std::uint32_t sample) {
  return glm::dvec2((glm::uvec2(0x80000000U) + sample * glm::uvec2(0xC13FA9A9U, 0x91E10DA6U)) >> 8U) *
             0x1p-24 -
         0.5;
}

// That of the kernels, but a flat view gets depth too: a larger z is nearer.
glm::dmat4 cameraWithDepth(const View& view, Size canvas) {
  constexpr double kDepthInHeights = 100;
  glm::dmat4 camera(view.toClip(canvas));
  if (view.kind != ViewKind::Orbit)
    camera[2] = {
        0, 0,
        -1 / (kDepthInHeights * (view.kind == ViewKind::Plane ? view.height.toDouble() : canvas.height)), 0};
  return camera;
}

std::map<std::string, std::vector<double>> cameraUniforms(const Configuration& configuration,
                                                          std::uint32_t sample) {
  const View& view = configuration.controls.view;
  const Size canvas = configuration.canvas;
  const glm::dvec2 shift = jitterOf(sample) * glm::dvec2(-2.0 / canvas.width, 2.0 / canvas.height);
  const glm::dmat4 camera =
      glm::translate(glm::dmat4(1), glm::dvec3(shift, 0)) * cameraWithDepth(view, canvas);
  const glm::dmat4 inverse = glm::inverse(camera);
  const bool isFlat = view.kind != ViewKind::Orbit;
  const glm::dvec4 eye = isFlat ? glm::dvec4(0, 0, 1, 0) : glm::dvec4(view.eye(), 1);
  const glm::dmat3 axes =
      isFlat ? glm::dmat3(glm::normalize(glm::dvec3(inverse[0])), glm::normalize(glm::dvec3(inverse[1])), eye)
             : view.orbitAxes();

  return {{"camera", lanesOf(camera)},
          {"camera_inverse", lanesOf(inverse)},
          {"camera_eye", lanesOf(eye)},
          {"camera_axes", lanesOf(axes)}};
}

}  // namespace

void Geometry::prepare(const Configuration& configuration) {
  if (!configuration.showsGeometry()) {
    assembler_.forget();
    layer_ = {};
    return;
  }
  for (const DrawSpec& draw : configuration.spec().draws) {
    if (configuration.shows(draw)) checkLengths(draw, configuration);
  }
  // Oclgrind is there for the scene's own kernels.
  if (isOclgrind(backend_.compute->device())) whyNoGl_ = "it is not drawn under Oclgrind";
  try {
    if (!backend_.rasterizer && whyNoGl_.empty())
      backend_.rasterizer = makeWindowlessRasterizer(*backend_.compute);
  } catch (const DeviceError& error) {
    whyNoGl_ = error.what();
  }
  if (!backend_.rasterizer || built_ == configuration.controls.scene) return;
  backend_.rasterizer->build(configuration.controls.scene->shaders);
  built_ = configuration.controls.scene;
  assembler_.forget();
}

std::string Geometry::obstacle(const Configuration& configuration) const {
  if (whyNoGl_.empty() || !configuration.showsGeometry()) return "";
  return fmt::format("the picture of '{}' has geometry, which needs OpenGL: {}",
                     configuration.controls.scene->name, whyNoGl_);
}

DrawList Geometry::assemble(const Configuration& configuration, const FrameTime& frameTime) {
  const std::vector<DrawSpec>& specs = configuration.spec().draws;
  DrawList list{.size = configuration.canvas, .uniforms = cameraUniforms(configuration, frameTime.sample)};
  for (std::size_t line = 0; line < specs.size(); ++line) {
    const DrawSpec& spec = specs[line];
    if (!configuration.shows(spec)) continue;
    for (const std::string& name : spec.uniforms) {
      if (configuration.parameters.contains(name))
        list.uniforms[name] = configuration.parameters.at(name).numbers;
      else if (!list.uniforms.contains(name))
        list.uniforms[name] = builtinValue(findNamed(kBuiltins, name)->id, configuration, frameTime);
    }
    Draw draw{.line = line, .spec = &spec, .indices = bufferNamed(configuration, spec.indices)};
    for (const auto& [name, source] : spec.attributes) {
      const auto parameter = configuration.parameters.find(source.name);
      draw.attributes[name] = {
          bufferNamed(configuration, source.name),
          parameter == configuration.parameters.end() ? source.constant : parameter->second.numbers};
    }
    // A colour that was picked on a screen must come out of the tone map's gamma of 2 as it went in.
    if (configuration.spec().screen.tonemap == Tonemap::Filmic) {
      for (double& channel : draw.attributes.at("color").constant) channel *= channel;
    }
    list.draws.push_back(assembler_.assemble(std::move(draw), bufferNamed(configuration, spec.count)));
  }
  list.multisamples = !backend_.rasterizer->isSoftware() && !isAllFineSheets(list);
  return list;
}

void Geometry::rasterize(const DrawList& list) {
  if (const Shape shape{list.size.width, list.size.height}; layer_.shape != shape) {
    layer_ = {};
    layer_ = backend_.allocator->allocateVertices(kLayerType, shape);
  }
  isJagged_ = !list.multisamples;
  backend_.rasterizer->draw(list, layer_);
}

std::optional<DrawBuffer> Geometry::bufferNamed(const Configuration& configuration, const std::string& name) {
  if (!configuration.layouts.contains(name)) return std::nullopt;
  const SceneBuffer& buffer = buffers_.at(name);
  return DrawBuffer{buffer.current, buffer.version};
}

}  // namespace ks
