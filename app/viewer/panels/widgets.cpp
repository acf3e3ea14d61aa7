#include "viewer/panels/widgets.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/text.h"
#include "platform/files.h"
#include "platform/system.h"
#include "viewer/session/editor/text_layout.h"

namespace ks::ui {
namespace {

struct NamedWidgets {
  std::map<std::string, std::pair<ImVec2, ImVec2>> drawn;
  std::map<std::string, std::pair<ImVec2, ImVec2>> shown;
  std::string file = environmentVariable("KS_WIDGETS");
  std::string published;
};

NamedWidgets& namedWidgets() {
  static NamedWidgets widgets;
  return widgets;
}

}  // namespace

void name(const std::string& widget) {
  if (ImGui::IsItemVisible())
    namedWidgets().drawn[widget] = {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
}

std::optional<std::pair<ImVec2, ImVec2>> findWidget(const std::string& widget) {
  const auto& shown = namedWidgets().shown;
  return shown.contains(widget) ? std::optional(shown.at(widget)) : std::nullopt;
}

void publishWidgets() {
  NamedWidgets& widgets = namedWidgets();
  widgets.shown = std::exchange(widgets.drawn, {});
  if (widgets.file.empty()) return;
  std::string lines;
  for (const auto& [widget, corners] : widgets.shown) {
    const auto [low, high] = corners;
    lines += fmt::format("{:.0f} {:.0f} {:.0f} {:.0f} {}\n", low.x, low.y, high.x - low.x, high.y - low.y,
                         printable(widget));
  }
  if (std::exchange(widgets.published, lines) != lines) writeFile(widgets.file, lines, Flush::ToSystem);
}

Viewport Box::pixels() const {
  const auto scaled = [](float units) {
    return static_cast<int>(units * ImGui::GetIO().DisplayFramebufferScale.x);
  };
  return {{scaled(corner.x), scaled(corner.y)}, {std::max(1, scaled(size.x)), std::max(1, scaled(size.y))}};
}

void docked(const char* title, const Box& box, const std::function<void()>& draw) {
  ImGui::SetNextWindowPos(box.corner);
  ImGui::SetNextWindowSize(box.size);
  ImGui::SetNextWindowBgAlpha(1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::Begin(title, nullptr,
               kFixedWindow | ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing |
                   ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();
  draw();
  ImGui::End();
}

void dialog(const std::string& title, ImVec2 size, const std::function<void()>& draw) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  size = {std::min(size.x, display.x), std::min(size.y, display.y)};
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(display);
  ImGui::SetNextWindowBgAlpha(0.55F);
  ImGui::Begin(("##dialog " + title).c_str(), nullptr,
               kFixedWindow | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::SetCursorPos({std::floor((display.x - size.x) / 2), std::floor((display.y - size.y) / 2)});
  ImGui::PushStyleColor(ImGuiCol_ChildBg, ImGui::GetColorU32(ImGuiCol_PopupBg));
  ImGui::BeginChild("box", size, 1);
  ImGui::PopStyleColor();
  ui::title(title);
  ImGui::Spacing();
  draw();
  ImGui::EndChild();
  ImGui::End();
}

Choice dialogButtons(const std::string& accept, bool isPossible) {
  const ImGuiStyle& style = ImGui::GetStyle();
  const float width = std::max(em(6), ImGui::CalcTextSize(accept.c_str()).x + em(1.5F));
  ImGui::SetCursorPos({ImGui::GetWindowWidth() - style.WindowPadding.x - width - em(6) - style.ItemSpacing.x,
                       std::max(ImGui::GetCursorPosY(),
                                ImGui::GetWindowHeight() - style.WindowPadding.y - ImGui::GetFrameHeight())});
  const bool cancels = toggleButton("Cancel", false, em(6));
  ImGui::SameLine();
  ImGui::BeginDisabled(!isPossible);
  const bool accepts = toggleButton(accept, true, width);
  ImGui::EndDisabled();
  return cancels ? Choice::Cancel : accepts ? Choice::Accept : Choice::None;
}

bool menuItem(const std::string& label, const char* keys, bool isEnabled) {
  const bool clicked = ImGui::MenuItem(label.c_str(), keys, false, isEnabled);
  name(label.substr(0, label.find("##")));
  return clicked;
}

void diamond(ImVec2 middle, float radius, ImU32 color, bool isFilled) {
  const auto [x, y] = middle;
  ImDrawList* list = ImGui::GetWindowDrawList();
  if (isFilled)
    list->AddQuadFilled({x, y - radius}, {x + radius, y}, {x, y + radius}, {x - radius, y}, color);
  list->AddQuad({x, y - radius}, {x + radius, y}, {x, y + radius}, {x - radius, y}, color);
}

void text(const std::string& words, ImU32 color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextUnformatted(words.c_str());
  ImGui::PopStyleColor();
}

void wrapped(const std::string& words, ImU32 color) {
  ImGui::PushTextWrapPos(0);
  text(words, color);
  ImGui::PopTextWrapPos();
}

std::string elided(std::string words, float width, int lines) {
  const auto fits = [&](const std::string& shown) {
    return ImGui::CalcTextSize(shown.c_str(), nullptr, false, width).y <
           (lines + 0.5F) * ImGui::GetTextLineHeight();
  };
  if (fits(words)) return words;
  const auto isInNumber = [](char c) { return c >= '0' && c <= '9'; };
  while (!words.empty() && !fits(words + "…")) {
    const std::size_t space = words.rfind(' ');
    if (space != std::string::npos) {
      words.erase(space);
      continue;
    }
    char last = 0;
    do {
      last = words.back();
      words.pop_back();
    } while (!words.empty() && (!startsCharacter(last) || (isInNumber(last) && isInNumber(words.back()))));
  }
  return words + "…";
}

void title(const std::string& words) {
  const ScopedFont font(Font::Title);
  text(words);
}

void section(const std::string& heading) {
  ImGui::Spacing();
  ImGui::Separator();
  ImGui::AlignTextToFramePadding();
  text(heading, palette::kDim);
}

void tooltip(const std::string& words) {
  if (words.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyItemActive())
    return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(em(24));
  text(words);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

bool toggleButton(const std::string& label, bool isOn, float width) {
  ImGui::PushStyleColor(ImGuiCol_Button,
                        isOn ? palette::faded(palette::kAccent, 110) : ImGui::GetColorU32(ImGuiCol_Button));
  const bool clicked = ImGui::Button(label.c_str(), {width, 0});
  ImGui::PopStyleColor();
  name(label.substr(0, label.find("##")));
  return clicked;
}

ButtonRow::ButtonRow(int count) : width_(shareOfLine(count)) {}

bool ButtonRow::operator()(const std::string& label, const std::string& help, bool isOn) {
  if (!std::exchange(isFirst_, false)) ImGui::SameLine();
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  const bool clicked = toggleButton(label, isOn, width_);
  ImGui::PopStyleVar();
  tooltip(help);
  return clicked;
}

float shareOfLine(int count) {
  return std::floor((ImGui::GetContentRegionAvail().x - (count - 1) * ImGui::GetStyle().ItemSpacing.x) /
                    count);
}

void alignRight(float width) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x - width));
}

void label(const std::string& words, const std::string& help, float spare, ImU32 color) {
  const float column = em(6.8F);
  const float start = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  text(elided(words, column - em(0.2F)), color);
  tooltip(help);
  ImGui::SameLine(start + column);
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - spare);
}

bool combo(const char* id, std::size_t& chosen, const std::vector<std::string>& options) {
  if (!ImGui::BeginCombo(id, chosen < options.size() ? options[chosen].c_str() : "",
                         ImGuiComboFlags_HeightLarge))
    return false;
  const std::size_t before = chosen;
  for (std::size_t i = 0; i < options.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    if (ImGui::Selectable(options[i].c_str(), i == before)) chosen = i;
    name(options[i]);
    ImGui::PopID();
  }
  ImGui::EndCombo();
  return chosen != before;
}

bool beginTable(const char* id, const std::vector<std::string>& headings, std::vector<float> weights) {
  if (!ImGui::BeginTable(
          id, static_cast<int>(headings.size()),
          ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX | ImGuiTableFlags_SizingStretchSame))
    return false;
  weights.resize(headings.size(), 1);
  for (std::size_t i = 0; i < headings.size(); ++i)
    ImGui::TableSetupColumn(headings[i].c_str(), ImGuiTableColumnFlags_WidthStretch, weights[i]);
  ImGui::PushStyleColor(ImGuiCol_Text, palette::kDim);
  ImGui::TableHeadersRow();
  ImGui::PopStyleColor();
  return true;
}

void row(const std::vector<std::string>& cells, ImU32 firstColor) {
  ImGui::TableNextRow();
  for (const std::string& cell : cells) {
    ImGui::TableNextColumn();
    wrapped(cell, &cell == cells.data() ? firstColor : palette::kText);
  }
}

bool clickableRow(const std::vector<std::string>& cells) {
  row(cells, palette::kDim);
  ImGui::SameLine();
  return ImGui::Selectable("##row", false, ImGuiSelectableFlags_SpanAllColumns);
}

void fittedImage(const GlTexture& picture, ImVec2 room) {
  const Size size = picture.size();
  const float scale = std::min(room.x / size.width, room.y / size.height);
  ImGui::Image(textureId(picture), {std::floor(size.width * scale), std::floor(size.height * scale)});
}

std::string milliseconds(double ms) {
  return fmt::format("{:.{}f} ms", ms, ms < 1 ? 3 : ms < 100 ? 2 : 0);
}

}  // namespace ks::ui
