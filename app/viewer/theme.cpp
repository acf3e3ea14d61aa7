#include "viewer/theme.h"

#include <array>
#include <cmath>
#include <utility>

#include "base/embedded.h"

namespace ks {
namespace {

void addFont(const EmbeddedFile& file, float size, float pixelsPerUnit) {
  // Latin, Greek and Cyrillic, and the punctuation that editors substitute.
  static constexpr std::array<ImWchar, 9> kRanges{0x20, 0x17F, 0x391, 0x3C9, 0x400, 0x45F, 0x2010, 0x2026, 0};
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 1;
  config.PixelSnapH = true;
#if IMGUI_VERSION_NUM < 19200
  size *= pixelsPerUnit;
  ImGui::GetIO().FontGlobalScale = 1 / pixelsPerUnit;
#else
  static_cast<void>(pixelsPerUnit);  // it rasterises for the framebuffer by itself
#endif
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.bytes.data()),
                                             static_cast<int>(file.bytes.size()), std::round(size), &config,
                                             kRanges.data());
}

void setColors(ImGuiStyle& style) {
  using palette::faded;
  using palette::kAccent;
  constexpr ImU32 kWhite = IM_COL32_WHITE;
  ImGui::StyleColorsDark(&style);
  for (const auto& [slot, color] :
       std::initializer_list<std::pair<ImGuiCol, ImU32>>{{ImGuiCol_Text, palette::kText},
                                                         {ImGuiCol_TextDisabled, palette::kDim},
                                                         {ImGuiCol_WindowBg, IM_COL32(15, 18, 26, 236)},
                                                         {ImGuiCol_PopupBg, IM_COL32(26, 30, 42, 255)},
                                                         {ImGuiCol_Border, faded(kWhite, 24)},
                                                         {ImGuiCol_Separator, faded(kWhite, 24)},
                                                         {ImGuiCol_FrameBg, faded(kWhite, 16)},
                                                         {ImGuiCol_FrameBgHovered, faded(kWhite, 28)},
                                                         {ImGuiCol_FrameBgActive, faded(kWhite, 36)},
                                                         {ImGuiCol_Button, faded(kWhite, 20)},
                                                         {ImGuiCol_ButtonHovered, faded(kAccent, 90)},
                                                         {ImGuiCol_ButtonActive, faded(kAccent, 140)},
                                                         {ImGuiCol_Header, faded(kAccent, 50)},
                                                         {ImGuiCol_HeaderHovered, faded(kAccent, 80)},
                                                         {ImGuiCol_HeaderActive, faded(kAccent, 110)},
                                                         {ImGuiCol_SliderGrab, faded(kAccent, 64)},
                                                         {ImGuiCol_SliderGrabActive, faded(kAccent, 96)},
                                                         {ImGuiCol_CheckMark, kAccent},
                                                         {ImGuiCol_PlotLines, kAccent},
                                                         {ImGuiCol_PlotHistogram, kAccent},
                                                         {ImGuiCol_ScrollbarBg, 0},
                                                         {ImGuiCol_ScrollbarGrab, faded(kWhite, 40)},
                                                         {ImGuiCol_TableHeaderBg, faded(kWhite, 14)},
                                                         {ImGuiCol_TableRowBgAlt, faded(kWhite, 7)},
                                                         {ImGuiCol_TextSelectedBg, faded(kAccent, 70)}}) {
    style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(color);
  }
}

}  // namespace

void applyTheme(float scale, float pixelsPerUnit) {
  ImGuiStyle style;
  style.WindowPadding = {14, 12};
  style.FramePadding = {7, 3};
  style.ItemSpacing = {5, 5};
  style.CellPadding = {6, 2};
  style.WindowRounding = 10;
  style.PopupRounding = style.ChildRounding = 6;
  style.FrameRounding = style.GrabRounding = 5;
  style.ScrollbarSize = 11;
  style.GrabMinSize = 8;
  style.ScaleAllSizes(scale);
  setColors(style);
  ImGui::GetStyle() = style;

  const auto files = embedded::fonts();
  ImGui::GetIO().Fonts->Clear();
  addFont(files[0], 16 * scale, pixelsPerUnit);  // in the order of Font
  addFont(files[0], 24 * scale, pixelsPerUnit);
  addFont(files[1], 17 * scale, pixelsPerUnit);
  addFont(files[1], 16 * scale, pixelsPerUnit);
}

ScopedFont::ScopedFont(Font font) {
  ImFont* chosen = ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)];
#if IMGUI_VERSION_NUM < 19200
  ImGui::PushFont(chosen);
#else
  ImGui::PushFont(chosen, chosen->LegacySize);
#endif
}

}  // namespace ks
