#include <algorithm>
#include <cmath>

#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace ks {
namespace {

constexpr int kTitleLines = 2;

bool drawCard(const GalleryEntry& entry, float width, bool isPlaying) {
  const float height = std::floor(width * 9 / 16);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 end{corner.x + width, corner.y + height};
  const std::string title = ui::elided(entry.title, width, kTitleLines);
  const bool clicked = ImGui::InvisibleButton(
      entry.input.c_str(),
      {width, height + ImGui::CalcTextSize(title.c_str(), nullptr, false, width).y + em(0.7F)});
  const bool hovered = ImGui::IsItemHovered();
  ui::tooltip(title == entry.title ? entry.description : entry.title + "\n" + entry.description);

  ImDrawList* list = ImGui::GetWindowDrawList();
  const float rounding = em(0.4F);
  if (entry.thumbnail)
    list->AddImageRounded(ui::textureId(*entry.thumbnail), corner, end, {0, 0}, {1, 1}, IM_COL32_WHITE,
                          rounding);
  else
    list->AddRectFilled(corner, end, ImGui::GetColorU32(ImGuiCol_FrameBg), rounding);
  const bool lit = hovered || isPlaying;
  list->AddRect(corner, end, lit ? palette::kAccent : ImGui::GetColorU32(ImGuiCol_Border), rounding, 0,
                lit ? em(0.13F) : 1);
  list->AddText(ImGui::GetFont(), ImGui::GetFontSize(), {corner.x, end.y + em(0.25F)},
                lit ? palette::kAccent : palette::kText, title.c_str(), nullptr, width);
  return clicked;
}

}  // namespace

void drawGallery(Workspace& workspace) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(display.x - em(3), em(84)), display.y - em(3)});
  ImGui::Begin("gallery", nullptr, ui::kFixedWindow | ImGuiWindowFlags_AlwaysVerticalScrollbar);
  if (ImGui::IsWindowAppearing()) workspace.gallery.forget();
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  ui::title("Gallery");
  ImGui::SameLine(right - ImGui::GetFrameHeight());
  if (ImGui::Button("×", {ImGui::GetFrameHeight(), 0})) workspace.ui.showsGallery = false;

  const int columns = std::max(1, static_cast<int>(ImGui::GetContentRegionAvail().x / em(12)));
  const float width = ui::shareOfLine(columns);
  constexpr std::array kShelfNames{"Scenes", "Presets", "Yours"};
  std::optional<GalleryEntry::Shelf> shelf;
  int column = 0;
  for (const GalleryEntry& entry : workspace.gallery.entries()) {
    if (std::exchange(shelf, entry.shelf) != entry.shelf) {
      ui::section(kShelfNames.at(static_cast<std::size_t>(entry.shelf)));
      column = 0;
    }
    if (column++ % columns != 0) ImGui::SameLine();
    if (drawCard(entry, width, entry.input == workspace.playback.controls().scene->reference()))
      workspace.open(entry.input);
  }
  ImGui::End();
}

}  // namespace ks
