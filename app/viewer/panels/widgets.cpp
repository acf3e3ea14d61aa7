#include "viewer/panels/widgets.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ks::ui {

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
  const auto continuesCharacter = [](char c) { return (c & 0xC0) == 0x80; };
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
    } while (!words.empty() && (continuesCharacter(last) || (isInNumber(last) && isInNumber(words.back()))));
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
  return clicked;
}

ButtonRow::ButtonRow(int count) : width_(shareOfLine(count)) {}

bool ButtonRow::operator()(const std::string& label, const std::string& help, bool isOn) {
  if (!std::exchange(isFirst_, false)) ImGui::SameLine();
  const bool clicked = toggleButton(label, isOn, width_);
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

void label(const std::string& name, const std::string& help, float spare, ImU32 color) {
  const float column = em(6);
  const float start = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  text(elided(name, column - em(0.2F)), color);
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
