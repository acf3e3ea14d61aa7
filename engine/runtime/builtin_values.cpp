#include "runtime/builtin_values.h"

#include <glm/gtc/type_ptr.hpp>

namespace ks {
namespace {

// What rounding to a float loses.
double lowPart(const BigReal& value) {
  return (value - BigReal(static_cast<float>(value.toDouble()))).toDouble();
}

}  // namespace

std::vector<double> builtinValue(Builtin builtin, const Configuration& configuration,
                                 const FrameTime& frameTime) {
  const Controls& controls = configuration.controls;
  const View& view = controls.view;
  const Size canvas = configuration.canvas;
  const auto one = [](auto number) { return std::vector{static_cast<double>(number)}; };
  const auto pointerAt = [&](const Pointer& pointer) {
    const glm::dvec2 middle = glm::dvec2(canvas.width, canvas.height) / 2.0;
    return lanesOf(view.toScene(pointer.pixel.value_or(controls.pointer.pixel.value_or(middle)), canvas));
  };
  switch (builtin) {
    case Builtin::Resolution:
      return lanesOf(glm::ivec2(configuration.tile.size.width, configuration.tile.size.height));
    case Builtin::Origin:
      return lanesOf(configuration.tile.origin);
    case Builtin::Canvas:
      return lanesOf(glm::ivec2(canvas.width, canvas.height));
    case Builtin::Time:
      return one(frameTime.time);
    case Builtin::Dt:
      return one(frameTime.dt);
    case Builtin::Frame:
      return one(frameTime.frame);
    case Builtin::Seed:
      return one(controls.seed);
    case Builtin::Sample:
      return one(frameTime.sample);
    case Builtin::Iteration:
      return one(frameTime.iteration);
    case Builtin::Mouse:
      return pointerAt(controls.pointer);
    case Builtin::MouseBefore:
      return pointerAt(frameTime.pointerBefore);
    case Builtin::MouseDown:
      return one(controls.pointer.buttons);
    case Builtin::KeysDown:
      return {controls.pointer.keys.begin(), controls.pointer.keys.end()};
    case Builtin::ViewCenter:
      return {view.centerX.toDouble(), view.centerY.toDouble()};
    case Builtin::ViewCenterLow:
      return {lowPart(view.centerX), lowPart(view.centerY)};
    case Builtin::ViewAxes:
      return lanesOf(view.axes());
    case Builtin::PixelSize:
      return one(view.pixelSize(canvas).toDouble());
    case Builtin::PixelMantissa:
      return one(view.pixelSize(canvas).mantissa());
    case Builtin::PixelExponent:
      return one(view.pixelSize(canvas).exponent());
    case Builtin::Camera:
      return lanesOf(view.toClip(canvas));
    case Builtin::CameraInverse:
      return lanesOf(glm::inverse(glm::dmat4(view.toClip(canvas))));
  }
  return {};
}

}  // namespace ks
