#include <algorithm>
#include <cmath>

#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace ks {
namespace {

struct PanelBox {
  ImVec2 corner;
  ImVec2 size;

  ImVec2 end() const { return {corner.x + size.x, corner.y + size.y}; }
};

void drawInBox(const char* name, const PanelBox& box, void (*draw)(Lab&), Lab& lab) {
  ImGui::SetNextWindowPos(box.corner);
  ImGui::SetNextWindowSize(box.size);
  ImGui::Begin(name, nullptr, ui::kFixedWindow | ImGuiWindowFlags_NoFocusOnAppearing);
  draw(lab);
  ImGui::End();
}

// Empty while the answer, as it is saved, is what plays.
const char* stageCaption(const Lab& lab) {
  const bool isBlank = lab.request.controls.scene == blankScene();
  if (lab.code.isTrying() || lab.classroom->isChecking()) return isBlank ? "Compiling..." : "";
  if (!lab.code.problems.empty() || lab.classroom->answerIsDangerous())
    return isBlank ? "Your picture appears here once the code runs" : "The last version that ran";
  if (isBlank) return "Save the code to run it";
  return lab.status.configuration && lab.status.configuration->controls.scene == lab.request.controls.scene
             ? ""
             : "Compiling...";
}

void drawStage(Lab& lab, const PanelBox& box) {
  const float density = ImGui::GetIO().DisplayFramebufferScale.x;
  const auto pixels = [&](float units) { return std::max(1, static_cast<int>(units * density)); };
  lab.stage = Stage{{pixels(box.corner.x), pixels(box.corner.y)}, {pixels(box.size.x), pixels(box.size.y)}};

  ImDrawList* list = ImGui::GetBackgroundDrawList();
  list->AddRect(box.corner, box.end(), ImGui::GetColorU32(ImGuiCol_Border));
  const char* caption = stageCaption(lab);
  if (*caption == '\0') return;
  const ImVec2 size = ImGui::CalcTextSize(caption);
  const float top = lab.controls().scene == blankScene() ? (box.size.y - size.y) / 2 : box.size.y - em(2);
  const ImVec2 at{std::floor(box.corner.x + (box.size.x - size.x) / 2), std::floor(box.corner.y + top)};
  list->AddRectFilled({at.x - em(0.6F), at.y - em(0.3F)},
                      {at.x + size.x + em(0.6F), at.y + size.y + em(0.3F)},
                      ImGui::GetColorU32(ImGuiCol_WindowBg), em(0.4F));
  list->AddText(at, palette::kDim, caption);
}

}  // namespace

// The lesson is on the left. On the right, the scene and the result stand above the code.
void drawClassroom(Lab& lab) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const float gap = std::floor(em(0.6F));
  const float lessonWidth = std::floor(std::min(display.x * 0.35F, em(36)));
  const float left = lessonWidth + 2 * gap;
  const float width = display.x - left - gap;
  const float upper = std::floor(display.y * 0.36F);
  const float stageWidth = std::floor(std::min(upper * 16 / 9, width / 2));
  if (lab.tool == Tool::None) lab.tool = Tool::Editor;

  drawInBox("lesson", {{gap, gap}, {lessonWidth, display.y - 2 * gap}}, drawLesson, lab);
  drawInBox("result", {{left + stageWidth + gap, gap}, {width - stageWidth - gap, upper}}, drawResult, lab);
  drawInBox("workbench", {{left, upper + 2 * gap}, {width, display.y - upper - 3 * gap}}, drawTools, lab);
  drawStage(lab, {{left, gap}, {stageWidth, upper}});
}

}  // namespace ks
