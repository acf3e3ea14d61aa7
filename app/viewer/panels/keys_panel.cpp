#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"
#include "viewer/scene_input.h"

namespace ks {
namespace {

using KeyLine = std::pair<std::string, std::string>;

std::vector<KeyLine> pointerLines(const Playback& playback) {
  const SceneSpec& spec = playback.spec();
  const bool sceneHasButtons = playback.sceneTakesButtons();
  std::vector<KeyLine> lines;
  if (sceneHasButtons) lines.emplace_back("Left, right", "Play with the scene");
  if (!spec.wheel.empty()) lines.emplace_back("Wheel", "Change " + spec.wheel);
  if (spec.view.kind != ViewKind::None) {
    lines.emplace_back(sceneHasButtons ? "Ctrl+drag" : "Drag",
                       spec.view.kind == ViewKind::Plane ? "Pan" : "Orbit");
    lines.emplace_back(spec.wheel.empty() ? "Wheel" : "Ctrl+wheel", "Zoom");
  }
  if (spec.view.kind == ViewKind::Plane) lines.emplace_back("Shift+drag", "Zoom into a box");
  if (spec.view.kind == ViewKind::None && playback.hasOwnSize())
    lines.emplace_back("Wheel, Ctrl+drag", "Zoom to the pixels, and pan");
  if (spec.view.kind == ViewKind::Orbit) {
    lines.emplace_back(sceneHasButtons ? "Ctrl+right drag" : "Right drag", "Pan");
    lines.emplace_back("Arrows, Page keys", "Fly; drag to look round");
  }
  lines.emplace_back("Drop a file", "Open it");
  return lines;
}

}  // namespace

void drawKeyList(Playback& playback) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({0, 0}, display);
  ImGui::Begin("keys", nullptr, ui::kFixedWindow | ImGuiWindowFlags_AlwaysAutoResize);
  ui::title("Keys and pointer");
  ImGui::Spacing();
  std::vector<KeyLine> lines = pointerLines(playback);
  for (const Shortcut& shortcut : shortcuts()) {
    if (*shortcut.label != '\0') lines.emplace_back(shortcut.label, shortcut.help);
  }
  lines.emplace_back("?", "This list");

  const std::size_t rows = (lines.size() + 1) / 2;
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {em(0.8F), em(0.22F)});
  if (ImGui::BeginTable("list", 4, ImGuiTableFlags_SizingFixedFit)) {
    for (std::size_t cell = 0; cell < 2 * rows; ++cell) {
      const std::size_t line = cell / 2 + cell % 2 * rows;
      if (line >= lines.size()) break;
      ImGui::TableNextColumn();
      ui::text(lines[line].first, palette::kAccent);
      ImGui::TableNextColumn();
      ui::text(lines[line].second);
    }
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
  ImGui::End();
}

}  // namespace ks
