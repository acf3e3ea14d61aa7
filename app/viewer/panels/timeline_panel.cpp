#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace ks {
namespace {

// Between seconds and the window's x.
struct TimeAxis {
  float left = 0;
  float width = 1;
  double length = 1;

  float xOf(double time) const { return left + static_cast<float>(std::min(time / length, 1.0)) * width; }
  // To a tenth of a second, where there is room for that and no more.
  double pointed() const {
    const double time = (ImGui::GetMousePos().x - left) / width * length;
    return length < 4 ? time : std::round(time * 10) / 10;
  }
};

void drawTimelineBar(Workspace& workspace) {
  Animator& animator = workspace.animator;
  const View& view = workspace.playback.controls().view;
  if (ui::toggleButton(animator.isPlaying ? "Stop###play" : "Preview###play", animator.isPlaying, em(4.4F))) {
    animator.togglePlaying();
    workspace.playback.request.paused &= !animator.isPlaying;
  }
  ImGui::SameLine();
  ui::text(fmt::format("{:.1f} s of", animator.time()), palette::kDim);
  ImGui::SameLine(em(10));
  ImGui::SetNextItemWidth(em(3));
  double length = animator.length();
  if (ImGui::InputDouble("##length", &length, 0, 0, "%g", ImGuiInputTextFlags_AutoSelectAll) && length > 0)
    animator.animation.seconds = std::min(length, 86400.0);
  ui::name("Length");
  ImGui::SameLine();
  if (ui::toggleButton("Loop", animator.loops)) animator.loops = !animator.loops;
  if (view.kind != ViewKind::None) {
    ImGui::SameLine();
    if (ui::toggleButton("Key the camera", false)) animator.addCameraKey(view);
    ui::tooltip("Puts the view, as it is now, at this time (K)");
  }
  ImGui::SameLine();
  if (ui::toggleButton("Export a film", false)) openExportDialog(workspace, ExportOrder::Kind::Film);
}

void drawRuler(Animator& animator, const TimeAxis& axis) {
  const float top = ImGui::GetCursorScreenPos().y;
  ImGui::SetCursorScreenPos({axis.left - em(0.5F), top});
  ImGui::InvisibleButton("ruler", {axis.width + em(1), em(1.4F)});
  ui::name("ruler");
  if (ImGui::IsItemActive()) {
    animator.isPlaying = false;
    animator.seek(axis.pointed());
  }
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), ImGui::GetColorU32(ImGuiCol_FrameBg),
                      em(0.3F));
  const double least = axis.length * em(3) / axis.width;
  const double power = std::pow(10, std::floor(std::log10(least)));
  const double step = power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
  for (int tick = 0; tick * step < axis.length - least / 2; ++tick) {
    const float x = std::round(axis.xOf(tick * step));
    list->AddLine({x, top + em(0.7F)}, {x, top + em(1.4F)}, palette::kFaint);
    list->AddText({x + em(0.25F), top + em(0.2F)}, palette::kDim, fmt::format("{:g}", tick * step).c_str());
  }
}

void drawKeyMenu(Animator& animator, const UiState& state) {
  if (!ImGui::BeginPopup("key")) return;
  const std::vector<AnimationKey> keys = animator.keysOf(state.keyRow);
  const auto key = std::ranges::find(keys, state.keyTime, &AnimationKey::time);
  ui::text(fmt::format("The key at {:g} s is reached", state.keyTime), palette::kDim);
  for (const auto& [label, ease] : {std::pair{"Smoothly", Ease::Smooth},
                                    {"At a steady pace", Ease::Linear},
                                    {"With a jump", Ease::Hold}}) {
    if (ImGui::MenuItem(label, nullptr, key != keys.end() && key->ease == ease))
      animator.easeKey(state.keyRow, state.keyTime, ease);
    ui::name(label);
  }
  ImGui::Separator();
  if (ui::menuItem("Remove the key")) animator.removeKey(state.keyRow, state.keyTime);
  ImGui::EndPopup();
}

// Returns whether the menu of a key was asked for.
bool drawKeyRow(Workspace& workspace, const std::string& row, const TimeAxis& axis) {
  Animator& animator = workspace.animator;
  const ParamSpec* param = findNamed(workspace.playback.spec().params, row);
  const float y = ImGui::GetCursorScreenPos().y + em(0.5F);
  ui::text(ui::elided(param && row != kCameraRow ? param->label : "Camera", em(6)));
  const std::vector<AnimationKey> keys = animator.keysOf(row);
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddLine({axis.left, y}, {axis.left + axis.width, y}, palette::faded(palette::kFaint, 90));
  list->AddLine({axis.xOf(keys.front().time), y}, {axis.xOf(keys.back().time), y},
                palette::faded(palette::kWarm, 150), em(0.14F));
  bool asksForMenu = false;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const ImVec2 middle{axis.xOf(keys[i].time), y};
    const std::string name = fmt::format("{} key {}", row, i);
    ImGui::SetCursorScreenPos({middle.x - em(0.5F), y - em(0.5F)});
    ImGui::InvisibleButton(name.c_str(), {em(1), em(1)});
    ui::name(name);
    ui::tooltip(
        fmt::format("{:g} s. Click to go there, drag to move it, right-click for more.", keys[i].time));
    ui::diamond(middle, em(ImGui::IsItemHovered() ? 0.5F : 0.4F), palette::kWarm, true);
    if (ImGui::IsItemActive()) {
      animator.isPlaying = false;
      animator.seek(ImGui::IsMouseDragging(ImGuiMouseButton_Left)
                        ? animator.moveKey(row, keys[i].time, axis.pointed())
                        : keys[i].time);
    }
    if (!ImGui::IsItemClicked(ImGuiMouseButton_Right)) continue;
    workspace.ui.keyRow = row;
    workspace.ui.keyTime = keys[i].time;
    asksForMenu = true;
  }
  return asksForMenu;
}

}  // namespace

// It has room for three rows from the start, so that the picture does not jump as keys are added.
float heightOfTimeline(const Animator& animator) {
  return 2 * ImGui::GetStyle().WindowPadding.y + ImGui::GetFrameHeightWithSpacing() + em(1.4F) +
         ImGui::GetStyle().ItemSpacing.y +
         std::max<std::size_t>(3, animator.rows().size()) * ImGui::GetTextLineHeightWithSpacing();
}

void drawTimeline(Workspace& workspace) {
  Animator& animator = workspace.animator;
  drawTimelineBar(workspace);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const TimeAxis axis{corner.x + em(7), std::max(em(2), ImGui::GetContentRegionAvail().x - em(8.4F)),
                      animator.length()};
  drawRuler(animator, axis);
  ImGui::BeginChild("rows");
  bool asksForMenu = false;
  for (const std::string& row : animator.rows()) asksForMenu |= drawKeyRow(workspace, row, axis);
  if (asksForMenu) ImGui::OpenPopup("key");
  drawKeyMenu(animator, workspace.ui);
  if (!animator.hasKeys())
    ui::wrapped(
        "Click a time above. Set the camera and press K, or set a parameter and click its diamond. Then do "
        "so at another time.");
  ImGui::EndChild();
  const float x = std::round(axis.xOf(animator.time()));
  ImGui::GetWindowDrawList()->AddLine(
      {x, corner.y}, {x, animator.hasKeys() ? ImGui::GetItemRectMax().y : corner.y + em(1.4F)},
      palette::kAccent, em(0.14F));
}

}  // namespace ks
