#include "viewer/panels/panels.h"

#include <algorithm>

#include "viewer/panels/widgets.h"

namespace ks {
namespace {

struct ToolPage {
  Tool tool;
  const char* name;
  void (*draw)(Lab&);
};

constexpr std::array<ToolPage, 7> kToolPages{{{Tool::Editor, "Code", drawEditor},
                                              {Tool::Profiler, "Profiler", drawProfiler},
                                              {Tool::Inspector, "Buffers", drawInspector},
                                              {Tool::Console, "Console", drawConsole},
                                              {Tool::Hardware, "Hardware", drawHardware},
                                              {Tool::HostCode, "Host code", drawHostCode},
                                              {Tool::Solution, "Solution", drawSolution}}};

bool isOnOffer(Tool tool, const Classroom* classroom) {
  if (tool == Tool::HostCode) return classroom && classroom->lesson().text.showsHostCode();
  return tool != Tool::Solution || (classroom && classroom->offersSolution);
}

void drawToolWindow(Lab& lab) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const float margin = em(0.75F);
  const bool isTall = lab.tool == Tool::Editor || lab.tool == Tool::Console;
  const float width =
      std::min(display.x - 2 * margin,
               lab.tool == Tool::Editor ? std::clamp(display.x * 0.5F, em(34), em(64)) : em(34));
  ImGui::SetNextWindowPos({display.x - margin, margin}, ImGuiCond_Always, {1, 0});
  ImGui::SetNextWindowSizeConstraints({width, isTall ? display.y - 2 * margin : 0},
                                      {width, display.y - 2 * margin});
  ImGui::Begin("tools", nullptr, ui::kFixedWindow | ImGuiWindowFlags_AlwaysAutoResize);
  drawTools(lab);
  ImGui::End();
}

void drawNotices(const Lab& lab) {
  if (lab.notices.empty()) return;
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  // On the foreground, so that no panel hides them and they take no clicks.
  ImDrawList* list = ImGui::GetForegroundDrawList();
  const float wrap = std::min(em(44), display.x - em(4));
  const ImVec2 padding{em(0.9F), em(0.55F)};
  float bottom = display.y - em(1.5F);
  for (std::size_t i = lab.notices.size(); i-- > 0;) {
    const Notice* notice = &lab.notices[i];
    const ImVec2 size = ImGui::CalcTextSize(notice->text.c_str(), nullptr, false, wrap);
    const ImVec2 corner{std::floor((display.x - size.x) / 2), std::floor(bottom - padding.y - size.y)};
    list->AddRectFilled({corner.x - padding.x, corner.y - padding.y}, {corner.x + size.x + padding.x, bottom},
                        notice->isProblem ? IM_COL32(74, 24, 30, 245) : IM_COL32(28, 36, 52, 245), em(0.5F));
    list->AddText(ImGui::GetFont(), ImGui::GetFontSize(), corner, palette::kText, notice->text.c_str(),
                  nullptr, wrap);
    bottom = corner.y - padding.y - em(0.4F);
  }
}

void drawCrashOffer(Lab& lab) {
  ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x / 2, em(4)}, ImGuiCond_Always, {0.5F, 0});
  ImGui::SetNextWindowSize({em(30), 0});
  ImGui::Begin("crash", nullptr, ui::kFixedWindow);
  ui::title("Your code is safe");
  ui::wrapped(fmt::format("Kernelscope stopped while it was running {}. It has not been run again.",
                          *lab.crashedScene));
  if (ui::toggleButton("Open it in the editor", true)) lab.editCrashedScene();
  ImGui::SameLine();
  if (ImGui::Button("Not now")) lab.crashedScene.reset();
  ImGui::End();
}

}  // namespace

void drawTools(Lab& lab) {
  const Tool shown = lab.tool;
  for (const ToolPage& page : kToolPages) {
    if (!isOnOffer(page.tool, lab.classroom.get())) continue;
    const std::size_t lines = page.tool == Tool::Console ? lab.console.linesSeen() : 0;
    if (&page != kToolPages.data()) ImGui::SameLine();
    if (ui::toggleButton(fmt::format("{0}{1}###{0}", page.name, lines > 0 ? fmt::format(" ({})", lines) : ""),
                         shown == page.tool))
      lab.tool = page.tool;
  }
  if (!lab.classroom) {
    ui::alignRight(ImGui::GetFrameHeight());
    if (ImGui::Button("×", {ImGui::GetFrameHeight(), 0})) lab.tool = Tool::None;
  }
  ImGui::Spacing();
  std::ranges::find(kToolPages, shown, &ToolPage::tool)->draw(lab);
}

void drawPanels(Lab& lab) {
  lab.stage.reset();
  if (lab.showsGallery)
    drawGallery(lab);
  else if (lab.showsKeys)
    drawKeyList(lab);
  else if (lab.showsPanel && lab.classroom)
    drawClassroom(lab);
  else if (lab.showsPanel) {
    // On a small window the editor and the main panel together would leave nothing of the scene.
    const bool isCramped = lab.tool == Tool::Editor && ImGui::GetIO().DisplaySize.x < em(88);
    if (!isCramped) drawMainPanel(lab);
    if (lab.tool != Tool::None) drawToolWindow(lab);
  }
  if (lab.crashedScene) drawCrashOffer(lab);
  drawNotices(lab);
}

void copyAsCommand(Lab& lab) {
  const std::string command = lab.renderCommandLine();
  ImGui::SetClipboardText(command.c_str());
  constexpr std::size_t kLongestShown = 240;
  lab.notify({"Copied: " + command.substr(0, kLongestShown) + (command.size() > kLongestShown ? "..." : "")});
}

}  // namespace ks
