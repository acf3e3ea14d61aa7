#include <algorithm>

#include "check/scope/access_pattern.h"
#include "check/scope/advice.h"
#include "viewer/panels/scope_panes.h"
#include "viewer/panels/widgets.h"

namespace ks {
namespace {

ImU32 colorOfEffort(const Effort& effort) {
  const double wasted = effort.wasted() / std::max(1.0, effort.total);
  return wasted > 0.5 ? palette::kBad : wasted > 0.2 ? palette::kWarm : palette::kGood;
}

void paintPattern(const AccessCounts& access, ImVec2 size) {
  constexpr std::array kColors{palette::kAccent, palette::faded(palette::kFaint, 80),
                               palette::faded(palette::kBad, 190), palette::kGood, palette::kBad};
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::Dummy(size);
  ui::tooltip(patternLegend(access.space));
  const auto at = [&](glm::vec2 share) {
    return ImVec2(corner.x + share.x * size.x, corner.y + share.y * size.y);
  };
  ImDrawList* list = ImGui::GetWindowDrawList();
  const PatternDrawing drawing = drawPattern(access);
  for (const auto& [from, to] : drawing.wires)
    list->AddLine(at(from), at(to), palette::faded(palette::kDim, 120), std::max(1.0F, em(0.06F)));
  for (const auto& [low, high, role] : drawing.boxes) {
    const ImVec2 end(std::max(at(high).x, at(low).x + 1), std::max(at(high).y, at(low).y + 1));
    list->AddRectFilled(at(low), end, kColors.at(static_cast<std::size_t>(role)));
  }
}

// Two abreast, the most wasteful first.
void drawPatterns(std::vector<AccessCounts> accesses) {
  std::ranges::stable_sort(accesses, std::greater{},
                           [](const AccessCounts& access) { return access.cost - access.fewest; });
  const float height = std::clamp(ImGui::GetContentRegionAvail().y - em(3.4F), em(3), em(8));
  if (accesses.empty() || !ImGui::BeginTable("patterns", accesses.size() > 1 ? 2 : 1)) return;
  for (const AccessCounts& access : accesses) {
    ImGui::TableNextColumn();
    paintPattern(access, {std::min(em(34), ImGui::GetContentRegionAvail().x - em(0.6F)), height});
    ui::wrapped(fmt::format("It {}.", describeWorstRequest(access)));
  }
  ImGui::EndTable();
}

}  // namespace

LineNotes costNotes(const Scope& scope, const Document& document) {
  if (!scope.costs || !scope.isOf(document.saved.path, document.text)) return {};
  const int lanes = scope.costs->lanes;
  const std::map<int, LineCosts> lines = scope.costs->linesOf(document.saved.path);
  double most = 1;
  for (const auto& entry : lines) most = std::max(most, entry.second.effort(lanes).total);
  LineNotes notes;
  for (const auto& [number, line] : lines) {
    const Effort effort = line.effort(lanes);
    const auto weight = static_cast<float>(effort.total / most);
    notes[number] = {weight, colorOfEffort(effort), weight > 0.05F ? summarizeLine(line, lanes, false) : "",
                     line.location == scope.chosenLine};
  }
  return notes;
}

void drawCostPane(Scope& scope) {
  if (!scope.costs)
    return ui::wrapped(scope.problem.empty() ? "Running it small under Oclgrind..." : "", palette::kWarm);
  const int lanes = scope.costs->lanes;
  const std::map<int, LineCosts> lines = scope.costs->linesOf(scope.chosenLine.file);
  const auto chosen = lines.find(scope.chosenLine.line);
  ImGui::AlignTextToFramePadding();
  const std::string heading = chosen == lines.end() ? "Click a line that has a mark in the margin."
                                                    : fmt::format("Line {}: {}", chosen->first,
                                                                  summarizeLine(chosen->second, lanes, true));
  ui::text(ui::elided(heading, ImGui::GetContentRegionAvail().x - em(6)),
           scope.isBusy() ? palette::kDim : palette::kText);
  ui::tooltip(
      fmt::format("Means of one request, on a run with {}.\nIn the margin, a longer bar costs more, and a "
                  "redder one wastes more.",
                  scope.costs->description));
  ui::alignRight(em(5.2F));
  if (ImGui::Button(fmt::format("{} lanes###lanes", scope.lanes).c_str(), {em(5.2F), 0}))
    scope.lanes = 96 - scope.lanes;
  ui::tooltip("The work-items that run in step: 32 at NVIDIA, 32 or 64 at AMD");
  if (chosen == lines.end()) return;
  if (const std::string advice = adviceOnLine(chosen->second, lanes); !advice.empty())
    ui::wrapped(advice, palette::kWarm);
  drawPatterns(chosen->second.counts.accesses);
}

}  // namespace ks
