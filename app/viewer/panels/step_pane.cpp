#include <algorithm>
#include <bit>

#include "base/text.h"
#include "viewer/panels/scope_panes.h"
#include "viewer/panels/widgets.h"

namespace ks {
namespace {

// Those that this step gave a value, or another than before.
std::vector<NamedValue> newValues(const Scope& scope) {
  const std::vector<TraceStep>& steps = scope.steps->trace.steps;
  std::vector<NamedValue> values = steps[scope.step].values;
  std::erase_if(values, [&](const NamedValue& now) {
    for (std::int64_t i = scope.step; i-- > 0;) {
      if (const NamedValue* before = findNamed(steps[i].values, now.name)) return before->value == now.value;
    }
    return false;
  });
  return values;
}

void drawScrubber(Scope& scope) {
  const std::int64_t last = std::ssize(scope.steps->places);
  ImGui::PushButtonRepeat(true);
  for (const int way : {-1, 1}) {
    if (ImGui::ArrowButton(way < 0 ? "back" : "on", way < 0 ? ImGuiDir_Left : ImGuiDir_Right))
      scope.move(way);
    ui::tooltip(way < 0 ? "A step back (Shift+F10)" : "A step on (F10)");
    ImGui::SameLine();
  }
  ImGui::PopButtonRepeat();
  const std::string title = fmt::format("{} of {}, {}", scope.step + 1, last, scope.steps->title());
  ImGui::SetNextItemWidth(std::max(em(6), ImGui::GetContentRegionAvail().x - em(21)));
  int step = static_cast<int>(scope.step);
  if (ImGui::SliderInt("##step", &step, 0, static_cast<int>(last - 1), "", ImGuiSliderFlags_NoInput))
    scope.move(step - scope.step);
  ImGui::SameLine();
  ui::text(ui::elided(title, ImGui::GetContentRegionAvail().x),
           scope.isBusy() ? palette::kFaint : palette::kText);
}

void drawLanes(const ItemSteps& steps, const TraceStep& step) {
  if (step.active == 0) return;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float side = std::floor(std::min(em(0.8F), 0.55F * ImGui::GetContentRegionAvail().x / steps.lanes));
  ImGui::Dummy({side * steps.lanes, em(1)});
  ui::tooltip(
      "The lanes of its warp. Grey ones wait, green ones take the branch, and this work-item has a line "
      "under it.");
  for (int lane = 0; lane < steps.lanes; ++lane) {
    const ImU32 color = (step.taken.value_or(0) >> lane & 1) ? palette::kGood
                        : (step.active >> lane & 1)          ? palette::kAccent
                                                             : palette::faded(palette::kFaint, 110);
    const ImVec2 at(corner.x + lane * side, corner.y);
    ImGui::GetWindowDrawList()->AddRectFilled(at, {at.x + side - em(0.12F), at.y + em(0.75F)}, color);
    if (lane == steps.trace.lane)
      ImGui::GetWindowDrawList()->AddRectFilled({at.x, at.y + em(0.88F)},
                                                {at.x + side - em(0.12F), at.y + em(1.08F)}, palette::kText);
  }
  ImGui::SameLine();
  const int active = std::popcount(step.active);
  ui::text(step.taken
               ? fmt::format("{} of {} active lanes take the branch", std::popcount(*step.taken), active)
               : fmt::format("{} of {} lanes are active", active, steps.lanes),
           palette::kDim);
}

void drawValues(const Scope& scope, const TraceStep& step) {
  for (const TracedAccess& access : step.accesses)
    ui::wrapped(scope.steps->describe(access), palette::kViolet);
  const std::vector<NamedValue> changed = newValues(scope);
  for (const auto& [name, value] : changed) ui::wrapped(fmt::format("{} = {}", name, value), palette::kWarm);
  // The latest first, since those are what the line is about.
  for (std::size_t i = step.values.size(); i-- > 0;) {
    const auto& [name, value] = step.values[i];
    if (!findNamed(changed, name)) ui::wrapped(fmt::format("{} = {}", name, value), palette::kText);
  }
}

// A cell for each element, brighter as its first number is larger. Those that this step touches are ringed.
void drawLocalArray(const KernelArray& array, int number, const std::map<std::int64_t, std::string>& values,
                    const TraceStep& step) {
  const std::int64_t length = elementCount(array.shape);
  const std::int64_t columns = array.shape.size() > 1 && array.shape[0] <= 80
                                   ? array.shape[0]
                                   : std::min<std::int64_t>(length, kBanks);
  const std::int64_t rows = (length + columns - 1) / columns;
  ui::text(fmt::format("local {}", array.name) +
               (length == 1 && !values.empty() ? " = " + values.begin()->second : ""),
           palette::kDim);
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const ImVec2 cell(std::min(em(1), room.x / columns), std::clamp(room.y / rows, em(0.15F), em(1)));
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::Dummy({cell.x * columns, cell.y * rows});
  const auto levelOf = [](const std::string& value) {
    const std::size_t start = std::min(value.find_first_of("-0123456789"), value.size());
    return parseNumber(value.substr(start, value.find_first_of(",]}", start) - start)).value_or(0);
  };
  Range range{1e300, -1e300};
  for (const auto& entry : values)
    range = {std::min(range.low, levelOf(entry.second)), std::max(range.high, levelOf(entry.second))};
  const auto lowOf = [&](std::int64_t index) {
    const std::int64_t row = index / columns;
    return ImVec2(corner.x + index % columns * cell.x, corner.y + row * cell.y);
  };
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(corner, ImGui::GetItemRectMax(), palette::faded(palette::kFaint, 40));
  for (const auto& [index, value] : values) {
    if (index < 0 || index >= length) continue;
    const double level =
        range.high > range.low ? (levelOf(value) - range.low) / (range.high - range.low) : 0.5;
    list->AddRectFilled(lowOf(index),
                        {lowOf(index).x + cell.x - 1, lowOf(index).y + cell.y - (cell.y > 4 ? 1 : 0)},
                        palette::faded(palette::kAccent, 70 + static_cast<int>(185 * level)));
  }
  for (const TracedAccess& access : step.accesses) {
    const ImVec2 low = lowOf(access.index);
    if (access.array == number)
      list->AddRect({low.x - 1, low.y - 1}, {low.x + cell.x, low.y + cell.y}, palette::kWarm, 0, 0,
                    em(0.12F));
  }
  if (!ImGui::IsItemHovered()) return;
  const ImVec2 mouse = ImGui::GetMousePos();
  const std::int64_t index = static_cast<int>((mouse.y - corner.y) / cell.y) * columns +
                             static_cast<int>((mouse.x - corner.x) / cell.x);
  if (index < length)
    ui::tooltip(array.element(index) +
                (values.contains(index) ? " = " + values.at(index) : " is not yet known to be written"));
}

}  // namespace

LineNotes stepNotes(const Scope& scope, const Document& document) {
  if (!scope.steps || scope.steps->places.empty() || !scope.isOf(document.saved.path, document.text))
    return {};
  LineNotes notes;
  for (const Location& place : scope.steps->places) {
    if (place.file == document.saved.path) notes[place.line] = {0, palette::kAccent};
  }
  if (const Location& now = scope.steps->places[scope.step]; now.file == document.saved.path)
    notes[now.line] = {1, palette::kAccent, "", true};
  return notes;
}

void drawStepPane(Scope& scope) {
  if (!scope.steps || scope.steps->places.empty()) {
    return ui::wrapped(scope.isBusy() ? "Following its work-item under Oclgrind..."
                                      : "Click a pixel of the scene, or an element under Buffers, to follow "
                                        "the work-item that writes it.",
                       scope.isBusy() ? palette::kWarm : palette::kText);
  }
  drawScrubber(scope);
  const ItemSteps& steps = *scope.steps;
  const TraceStep& step = steps.trace.steps[scope.step];
  drawLanes(steps, step);
  if (!steps.note.empty() && (!steps.trace.isCut || &step == &steps.trace.steps.back()))
    ui::wrapped(steps.note, palette::kWarm);

  const ScopedFont font(Font::SmallCode);
  const bool hasLocal = std::ranges::count(steps.trace.arrays, MemorySpace::Local, &KernelArray::space) > 0;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.6F), em(0.15F)});
  ImGui::BeginChild("values", {hasLocal ? 0.55F * ImGui::GetContentRegionAvail().x : 0, 0});
  drawValues(scope, step);
  ImGui::EndChild();
  if (hasLocal) {
    ImGui::SameLine();
    ImGui::BeginChild("local");
    auto memory = steps.localMemoryAt(scope.step);
    for (int i = 0; i < std::ssize(steps.trace.arrays); ++i) {
      if (steps.trace.arrays[i].space == MemorySpace::Local)
        drawLocalArray(steps.trace.arrays[i], i, memory[i], step);
    }
    ImGui::EndChild();
  }
  ImGui::PopStyleVar();
}

}  // namespace ks
