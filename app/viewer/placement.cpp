#include "viewer/placement.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace ks {
namespace {

glm::dvec2 halfOf(Size size) {
  return glm::dvec2(size.width, size.height) / 2.0;
}

}  // namespace

Placement fitInto(Size picture, Size window) {
  const auto [inside, covering] = std::minmax({static_cast<double>(window.width) / picture.width,
                                               static_cast<double>(window.height) / picture.height});
  // A coarse picture has the window's shape but for rounding, which must leave no bar.
  const bool isSameShape =
      inside > 1 && (covering - inside) * std::min(picture.width, picture.height) <= inside;
  const double scale = isSameShape ? covering : inside;
  return {halfOf(window) - halfOf(picture) * scale, scale};
}

Placement within(const Placement& outer, const Placement& inner) {
  return {outer.corner + outer.scale * inner.corner, outer.scale * inner.scale};
}

Viewport stageOf(const UiState& ui, Size window) {
  return ui.viewport.value_or(ui.stage.value_or(Viewport{.size = window}));
}

Placement placeOnStage(Size picture, bool hasOwnSize, const UiState& ui, Size window) {
  constexpr double kLeastKept = 0.6;
  const Viewport stage = stageOf(ui, window);
  const glm::dvec2 middle = glm::dvec2(stage.corner) + halfOf(stage.size);
  if (ui.stage && ui.stageMayCrop && !hasOwnSize && stage.size.width >= kLeastKept * picture.width)
    return {glm::floor(middle - halfOf(picture)), 1};
  const double scale = fitInto(picture, stage.size).scale * (hasOwnSize ? ui.photoZoom.factor : 1);
  return {middle - 2 * scale * halfOf(picture) * (hasOwnSize ? ui.photoZoom.middle : glm::dvec2(0.5)), scale};
}

std::optional<Placement> reproject(const Framing& old, const View& now, Size window) {
  if (old.view.kind != ViewKind::Plane || now.kind != ViewKind::Plane || old.view.axes() != now.axes())
    return std::nullopt;
  const BigReal step = now.pixelSize(window);
  const double scale = (old.view.pixelSize(old.size) / step).toDouble();
  const glm::dvec2 apart(((old.view.centerX - now.centerX) / step).toDouble(),
                         ((old.view.centerY - now.centerY) / step).toDouble());
  if (!(scale > 0.01 && scale < 200 && glm::length(apart) < 1e6)) return std::nullopt;
  const glm::dvec4 axes = now.axes();
  const glm::dvec2 shift(glm::dot(apart, {axes.x, axes.y}), -glm::dot(apart, {axes.z, axes.w}));
  return Placement{halfOf(window) + shift - halfOf(old.size) * scale, scale};
}

}  // namespace ks
