// The pointer over the picture.
#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "viewer/placement.h"
#include "viewer/scene_input.h"
#include "viewer/theme.h"

namespace ks {
namespace {

void turnWheelParameter(Workspace& workspace, double turns) {
  const ParamSpec& param = *findNamed(workspace.playback.spec().params, workspace.playback.spec().wheel);
  const Range range = param.range.value_or(Range{-1e9, 1e9});
  const double now = workspace.playback.valueOf(param).number();
  // Scaling alone would never leave zero, nor move a small whole number.
  const double leastStep = param.isWhole()                     ? 1
                           : param.range && !param.logarithmic ? (range.high - range.low) / 500
                                                               : 0;
  const double step = std::max(leastStep, std::abs(now * (std::pow(1.15, turns) - 1)));
  const double next = std::clamp(now + std::copysign(step, turns), range.low, range.high);
  workspace.playback.set(param.name, fmt::format("{}", param.isWhole() ? std::round(next) : next));
  if (!workspace.ui.showsPanel) workspace.notices.add({fmt::format("{} = {:.3g}", param.name, next)});
}

void editPointList(Workspace& workspace, const ParamSpec& param, glm::dvec2 pixel) {
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) workspace.playback.set(param.name, "");
  if (!ImGui::IsMouseClicked(ImGuiMouseButton_Left) || !workspace.ui.pixelUnderPointer) return;
  const View& view = workspace.playback.controls().view;
  const glm::dvec2 point =
      view.kind == ViewKind::Plane ? view.toScene(pixel, workspace.playback.canvas()) : glm::floor(pixel);
  Value list = workspace.playback.valueOf(param);
  list.numbers.insert(list.numbers.end(), {point.x, point.y});
  workspace.playback.set(param.name, param.format(list));
}

// Shift and a drag, on a plane. Returns whether that is under way.
bool zoomIntoBox(Workspace& workspace, const Placement& placement, double density) {
  const ImGuiIO& io = ImGui::GetIO();
  View& view = workspace.playback.controls().view;
  std::optional<glm::dvec2>& corner = workspace.ui.boxCorner;
  const glm::dvec2 now(io.MousePos.x, io.MousePos.y);
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left))
    corner = io.KeyShift && view.kind == ViewKind::Plane ? std::optional(now) : std::nullopt;
  if (!corner) return false;
  const ImVec2 low(std::min(corner->x, now.x), std::min(corner->y, now.y));
  const ImVec2 high(std::max(corner->x, now.x), std::max(corner->y, now.y));
  ImGui::GetForegroundDrawList()->AddRectFilled(low, high, palette::faded(palette::kAccent, 36));
  ImGui::GetForegroundDrawList()->AddRect(low, high, palette::kText);
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return true;

  const glm::dvec2 extent = glm::abs(now - *corner) * density / placement.scale;
  const glm::dvec2 middle = placement.toPicture((now + *std::exchange(corner, std::nullopt)) / 2.0 * density);
  if (std::max(high.x - low.x, high.y - low.y) < em(0.4F)) return true;
  const Size canvas = workspace.playback.canvas();
  const glm::dvec2 size(canvas.width, canvas.height);
  workspace.navigator.cancel();
  view.drag(size / 2.0 - middle, canvas);
  view.zoom(1 / std::max(extent.x / size.x, extent.y / size.y), size / 2.0, canvas);
  return true;
}

// `pixel` and `moved` are in the picture's pixels, of which one is `scale` of the window's.
void zoomPhoto(PhotoZoom& zoom, Size canvas, glm::dvec2 pixel, glm::dvec2 moved, double scale) {
  constexpr double kLargestPixel = 64;
  const glm::dvec2 size(canvas.width, canvas.height);
  const double factor =
      std::max(1.0, zoom.factor * std::min(std::pow(1.25, ImGui::GetIO().MouseWheel), kLargestPixel / scale));
  const glm::dvec2 middle = (pixel + (zoom.middle * size - pixel) * zoom.factor / factor - moved) / size;
  zoom = {factor, glm::clamp(middle, 0.5 / factor, 1 - 0.5 / factor)};
}

}  // namespace

void handlePointer(Workspace& workspace, Size window, bool isFlying) {
  const ImGuiIO& io = ImGui::GetIO();
  Controls& controls = workspace.playback.controls();
  workspace.ui.pixelUnderPointer.reset();
  workspace.ui.isPointerHeld = ImGui::IsAnyMouseDown() || isFlying;
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) workspace.ui.pictureHasKeys = !io.WantCaptureMouse;
  if (io.WantCaptureMouse || !ImGui::IsMousePosValid()) {
    controls.pointer.buttons = 0;
    return;
  }
  if (workspace.ui.showsGallery || workspace.ui.showsKeys) {
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Left) && !io.MouseDownOwned[0])
      workspace.ui.showsGallery = workspace.ui.showsKeys = false;
    return;
  }

  const Size canvas = workspace.playback.canvas();
  const Size whole = workspace.playback.shownSize();
  const Placement placement = within(
      placeOnStage(whole, workspace.playback.hasOwnSize(), workspace.ui, window), fitInto(canvas, whole));
  const double density = io.DisplayFramebufferScale.x;
  const glm::dvec2 pixel = placement.toPicture(glm::dvec2(io.MousePos.x, io.MousePos.y) * density + 0.5);
  if (pixel.x >= 0 && pixel.y >= 0 && pixel.x < canvas.width && pixel.y < canvas.height)
    workspace.ui.pixelUnderPointer = pixel;

  const bool picks =
      workspace.ui.isShown(Tool::Editor) && workspace.editor.scope.mode() == Scope::Mode::Steps;
  const bool isClick =
      ImGui::IsMouseReleased(ImGuiMouseButton_Left) && io.MouseDragMaxDistanceSqr[0] < em(0.4F) * em(0.4F);
  if (const auto at = workspace.ui.pixelUnderPointer; picks && isClick && at)
    workspace.editor.scope.stepInto(workspace.playback, kScreen, std::int64_t{at->y} * canvas.width + at->x);

  if (zoomIntoBox(workspace, placement, density)) return;

  const bool buttonsToScene = workspace.playback.sceneTakesButtons() && !picks && !io.KeyCtrl && !isFlying;
  controls.pointer = {pixel, buttonsToScene ? (io.MouseDown[0] ? 1 : 0) | (io.MouseDown[1] ? 2 : 0) : 0};
  if (buttonsToScene && workspace.playback.pointList())
    editPointList(workspace, *workspace.playback.pointList(), pixel);

  const auto isHeld = [](ImGuiMouseButton button) {
    return ImGui::IsMouseDown(button) && !ImGui::IsMouseClicked(button);
  };
  const glm::dvec2 moved = glm::dvec2(io.MouseDelta.x, io.MouseDelta.y) * density / placement.scale;
  const bool isRight = !buttonsToScene && isHeld(ImGuiMouseButton_Right);
  const bool dragging =
      isRight || isHeld(ImGuiMouseButton_Middle) || (!buttonsToScene && isHeld(ImGuiMouseButton_Left));
  if (controls.view.kind == ViewKind::None && workspace.playback.hasOwnSize() &&
      (workspace.playback.spec().wheel.empty() || io.KeyCtrl))
    return zoomPhoto(workspace.ui.photoZoom, canvas, pixel, dragging ? moved : glm::dvec2(0),
                     placement.scale);
  const auto move = isFlying ? &View::look : isRight || io.KeyShift ? &View::pan : &View::drag;
  if (dragging && moved != glm::dvec2(0)) (controls.view.*move)(moved, canvas);

  if (dragging || io.MouseWheel != 0) {
    workspace.navigator.cancel();
    workspace.animator.isPlaying &= workspace.animator.keysOf(kCameraRow).empty();
  }
  if (io.MouseWheel == 0) return;
  if (!workspace.playback.spec().wheel.empty() && !io.KeyCtrl)
    turnWheelParameter(workspace, io.MouseWheel);
  else
    controls.view.zoom(std::pow(1.25, io.MouseWheel), pixel, canvas);
}

}  // namespace ks
