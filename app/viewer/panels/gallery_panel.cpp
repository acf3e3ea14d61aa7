#include <algorithm>
#include <cmath>

#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace ks {
namespace {

constexpr int kTitleLines = 2;

bool drawCard(Gallery& gallery, const LibraryEntry& entry, float width, bool isChosen) {
  const float height = std::floor(width * 9 / 16);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 end{corner.x + width, corner.y + height};
  const std::string title = ui::elided(entry.title, width, kTitleLines);
  const bool clicked = ImGui::InvisibleButton(
      (entry.category + entry.input).c_str(),
      {width, height + ImGui::CalcTextSize(title.c_str(), nullptr, false, width).y + em(0.7F)});
  if (!ImGui::IsItemVisible()) return false;
  ui::name(entry.input);
  const bool hovered = ImGui::IsItemHovered();
  ui::tooltip(title == entry.title ? entry.description : entry.title + "\n" + entry.description);

  ImDrawList* list = ImGui::GetWindowDrawList();
  const float rounding = em(0.4F);
  if (const GlTexture* thumbnail = gallery.thumbnail(entry))
    list->AddImageRounded(ui::textureId(*thumbnail), corner, end, {0, 0}, {1, 1}, IM_COL32_WHITE, rounding);
  else
    list->AddRectFilled(corner, end, ImGui::GetColorU32(ImGuiCol_FrameBg), rounding);
  const bool lit = hovered || isChosen;
  list->AddRect(corner, end, lit ? palette::kAccent : ImGui::GetColorU32(ImGuiCol_Border), rounding, 0,
                lit ? em(0.13F) : 1);
  list->AddText(ImGui::GetFont(), ImGui::GetFontSize(), {corner.x, end.y + em(0.25F)},
                lit ? palette::kAccent : palette::kText, title.c_str(), nullptr, width);
  return clicked;
}

// Returns whether the search or the category was changed.
bool drawGalleryBar(UiState& state, bool isNew) {
  ui::title("Gallery");
  ImGui::SameLine(0, em(1.5F));
  ImGui::SetNextItemWidth(em(18));
  if (!isNew && !ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
  bool changed =
      ImGui::InputTextWithHint("##search", "Type to search; arrows and Enter open", &state.gallerySearch);
  ui::alignRight(ImGui::GetFrameHeight());
  if (ImGui::Button("×", {ImGui::GetFrameHeight(), 0})) state.showsGallery = false;
  std::vector<std::string> categories = libraryCategories();
  categories.insert(categories.begin(), "");
  for (const std::string& category : categories) {
    if (!category.empty()) ImGui::SameLine();
    if (!ui::toggleButton(category.empty() ? "All" : category, category == state.galleryCategory)) continue;
    state.galleryCategory = category;
    changed = true;
  }
  return changed;
}

// Each category starts a new row.
std::vector<std::pair<int, int>> rowsAndColumns(const std::vector<LibraryEntry>& entries, int columns) {
  std::vector<std::pair<int, int>> places;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const auto [row, column] = i == 0 ? std::pair(-1, columns) : places.back();
    const bool breaks = column + 1 >= columns || entries[i].category != entries[i - 1].category;
    places.push_back(breaks ? std::pair(row + 1, 0) : std::pair(row, column + 1));
  }
  return places;
}

std::size_t choiceAfterKeys(const std::vector<std::pair<int, int>>& places, std::size_t choice,
                            const FrameInput& input) {
  const auto [row, column] = places[choice];
  const int rows = (input.has(GLFW_KEY_DOWN) ? 1 : 0) - (input.has(GLFW_KEY_UP) ? 1 : 0);
  if (rows != 0 && row + rows >= 0 && row + rows <= places.back().first)
    return std::ranges::upper_bound(places, std::pair(row + rows, column)) - places.begin() - 1;
  if (input.has(GLFW_KEY_LEFT) && choice > 0) return choice - 1;
  return input.has(GLFW_KEY_RIGHT) && choice + 1 < places.size() ? choice + 1 : choice;
}

// Returns what to open, or "".
std::string drawCards(Workspace& workspace) {
  UiState& state = workspace.ui;
  const std::vector<LibraryEntry> entries =
      searchLibrary(workspace.library, state.galleryCategory, state.gallerySearch);
  if (entries.empty()) {
    ui::text(state.gallerySearch.empty() ? "Your scenes and presets will be here. Ctrl+N starts one."
                                         : "Nothing has those words.",
             palette::kDim);
    return "";
  }
  const int columns = std::max(1, static_cast<int>(ImGui::GetContentRegionAvail().x / em(12)));
  const float width = ui::shareOfLine(columns);
  const std::vector<std::pair<int, int>> places = rowsAndColumns(entries, columns);
  const std::size_t before = std::min(state.galleryChoice, entries.size() - 1);
  state.galleryChoice = choiceAfterKeys(places, before, workspace.input);
  std::string chosen = workspace.input.hasEnter() ? entries[before].input : "";
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (i == 0 || entries[i].category != entries[i - 1].category) ui::section(entries[i].category);
    if (places[i].second > 0) ImGui::SameLine();
    if (drawCard(workspace.gallery, entries[i], width, i == state.galleryChoice)) chosen = entries[i].input;
    if (i == state.galleryChoice && i != before) ImGui::SetScrollHereY();
  }
  return chosen;
}

}  // namespace

void drawGallery(Workspace& workspace) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(display.x - em(3), em(84)), display.y - em(3)});
  ImGui::Begin("gallery", nullptr, ui::kFixedWindow);
  const bool isNew = ImGui::IsWindowAppearing();
  if (isNew) {
    workspace.gallery.forget();
    workspace.refreshLibrary();
    workspace.ui.gallerySearch.clear();
  }
  const bool hasChanged = drawGalleryBar(workspace.ui, isNew) || isNew;
  ImGui::BeginChild("cards", {0, 0}, 0, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  if (hasChanged) {
    workspace.ui.galleryChoice = 0;
    ImGui::SetScrollY(0);
  }
  const std::string chosen = drawCards(workspace);
  ImGui::EndChild();
  ImGui::End();
  if (!chosen.empty()) workspace.open(chosen);
}

}  // namespace ks
