// The view's numbers, to read, copy and type; and what steers a deep zoom.
#include <algorithm>

#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace ks {

void drawViewSettings(Workspace& workspace) {
  Playback& playback = workspace.playback;
  const View& view = playback.controls().view;
  if (view.kind == ViewKind::None) return;
  const bool isOpen = ImGui::CollapsingHeader(view.deep ? "Coordinates" : "Camera",
                                              view.deep ? ImGuiTreeNodeFlags_DefaultOpen : 0);
  ui::name(view.deep ? "Coordinates" : "Camera");
  if (!isOpen) return;
  for (auto [key, text] : view.settings()) {
    if (key == "flip") continue;
    ImGui::PushID(key.c_str());
    ui::label(labelFromName(key), fmt::format("view.{}. Type a value and press Enter.", key),
              em(3.2F) + ImGui::GetStyle().ItemSpacing.x);
    if (ImGui::InputText("##value", &text,
                         ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
      workspace.navigator.cancel();
      playback.set("view." + key, text);
    }
    ui::name("view." + key);
    constexpr std::size_t kLongestShown = 600;
    ui::tooltip(text.size() > kLongestShown ? text.substr(0, kLongestShown) + "..." : text);
    ImGui::SameLine();
    if (ImGui::Button("Copy", {em(3.2F), 0})) ImGui::SetClipboardText(text.c_str());
    ui::name("Copy view." + key);
    ImGui::PopID();
  }
  if (!view.deep) return;
  ui::ButtonRow go(2);
  if (go("Dive", "The autopilot follows the boundary down (A)", workspace.navigator.isFlying()))
    workspace.navigator.toggleAutopilot(playback);
  if (go("Minibrot", "Find the nearest small copy of the set (M)", workspace.navigator.isSearching()))
    workspace.navigator.seekMinibrot(playback);
  ui::wrapped("Shift and a drag zooms into a box.");
}

}  // namespace ks
