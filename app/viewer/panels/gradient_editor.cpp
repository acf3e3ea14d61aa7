#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "viewer/panels/parameter_controls.h"

namespace ks {
namespace {

ImU32 packedColor(glm::vec3 color) {
  return ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, 1});
}

// A click on the bar adds a stop, and a stop's handle drags between its neighbours.
bool editStops(Gradient& gradient, std::size_t& chosen) {
  const ui::Box bar{{ImGui::GetCursorScreenPos().x + em(0.5F), ImGui::GetCursorScreenPos().y},
                    {em(19), em(2)}};
  const float pointed = std::clamp((ImGui::GetMousePos().x - bar.corner.x) / bar.size.x, 0.0F, 1.0F);
  ImGui::SetCursorScreenPos(bar.corner);
  bool changed = ImGui::InvisibleButton("bar", bar.size) && gradient.size() < kMostGradientStops;
  ui::name("gradient bar");
  if (changed) {
    const auto next = std::ranges::upper_bound(gradient, pointed, {}, &GradientStop::place);
    chosen = next - gradient.begin();
    gradient.insert(next, {pointed, colorAt(gradient, pointed)});
  }
  drawGradient(gradient, bar, true);
  for (std::size_t i = 0; i < gradient.size(); ++i) {
    const ImVec2 middle{bar.corner.x + gradient[i].place * bar.size.x, bar.end().y + em(0.7F)};
    ImGui::SetCursorScreenPos({middle.x - em(0.5F), middle.y - em(0.5F)});
    ImGui::InvisibleButton(fmt::format("stop {}", i).c_str(), {em(1), em(1)});
    ui::name(fmt::format("stop {}", i));
    if (ImGui::IsItemActive()) chosen = i;
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
      gradient[i].place = std::clamp(pointed, i > 0 ? gradient[i - 1].place : 0,
                                     i + 1 < gradient.size() ? gradient[i + 1].place : 1);
      changed = true;
    }
    ui::diamond(middle, em(0.5F), packedColor(gradient[i].color), true);
    ui::diamond(middle, em(i == chosen ? 0.62F : 0.5F), i == chosen ? palette::kText : palette::kFaint,
                false);
  }
  ImGui::Spacing();
  return changed;
}

}  // namespace

void drawGradient(const Gradient& gradient, const ui::Box& box, bool goesRound) {
  if (gradient.empty()) return;
  std::vector<float> places{0};
  for (const GradientStop& stop : gradient) places.push_back(stop.place);
  if (goesRound || places.back() == 0) places.push_back(1);
  for (std::size_t i = 0; i + 1 < places.size(); ++i) {
    const auto x = [&](std::size_t at) { return box.corner.x + box.size.x * places[at] / places.back(); };
    const ImU32 left = packedColor(colorAt(gradient, places[i]));
    const ImU32 right = packedColor(colorAt(gradient, places[i + 1]));
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor({x(i), box.corner.y}, {x(i + 1), box.end().y}, left,
                                                        right, right, left);
  }
}

std::optional<std::string> editGradient(const std::string& text, const std::string& start,
                                        std::size_t& chosen) {
  Gradient gradient = parseGradient(text);
  const ui::Box box{ImGui::GetCursorScreenPos(), {ImGui::CalcItemWidth(), ImGui::GetFrameHeight()}};
  const bool opens = ImGui::Button(gradient.empty() ? "Make a gradient###gradient" : "###gradient", box.size);
  drawGradient(gradient, box, true);
  if (opens) ImGui::OpenPopup("stops");
  if (gradient.empty()) return opens ? std::optional(formatGradient(parseGradient(start))) : std::nullopt;
  ImGui::SetNextWindowPos(
      {box.end().x + em(2.5F), std::max(0.0F, std::min(box.corner.y, ImGui::GetIO().DisplaySize.y - em(24)))},
      ImGuiCond_Appearing);
  if (!ImGui::BeginPopup("stops")) return std::nullopt;
  ui::text("Click the bar to add a colour; drag its diamond.", palette::kDim);
  bool changed = editStops(gradient, chosen);
  chosen = std::min(chosen, gradient.size() - 1);
  ImGui::SetNextItemWidth(em(12));
  changed |= ImGui::ColorPicker3("##color", glm::value_ptr(gradient[chosen].color),
                                 ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoSidePreview |
                                     ImGuiColorEditFlags_NoSmallPreview);
  ImGui::SameLine();
  ImGui::BeginDisabled(gradient.size() < 2);
  if (ui::toggleButton("Remove it", false, em(7.5F))) {
    gradient.erase(gradient.begin() + static_cast<std::ptrdiff_t>(chosen));
    changed = true;
  }
  ImGui::EndDisabled();
  ImGui::EndPopup();
  return changed ? std::optional(formatGradient(gradient)) : std::nullopt;
}

}  // namespace ks
