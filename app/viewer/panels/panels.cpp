#include "viewer/panels/panels.h"

#include <algorithm>

#include "viewer/panels/widgets.h"

namespace ks {
namespace {

struct ToolPage {
  Tool tool;
  const char* name;
};

constexpr std::array<ToolPage, 7> kToolPages{{{Tool::Editor, "Code"},
                                              {Tool::Profiler, "Profiler"},
                                              {Tool::Inspector, "Buffers"},
                                              {Tool::Console, "Console"},
                                              {Tool::Hardware, "Hardware"},
                                              {Tool::HostCode, "Host code"},
                                              {Tool::Solution, "Solution"}}};

bool isOnOffer(Tool tool, const Classroom* classroom) {
  if (tool == Tool::HostCode) return classroom && classroom->lesson().text.showsHostCode();
  return tool != Tool::Solution || (classroom && classroom->offersSolution);
}

void drawTool(Workspace& workspace, Tool tool) {
  if (tool == Tool::Editor) drawEditor(workspace.playback, workspace.editor, workspace.course);
  if (tool == Tool::Profiler) drawProfiler(workspace.playback, workspace.exports);
  if (tool == Tool::Inspector)
    drawInspector(workspace.playback, workspace.exports, workspace.inspector, workspace.overview);
  if (tool == Tool::Console) drawConsole(workspace.console);
  if (tool == Tool::Hardware) drawHardware(workspace.playback, workspace.notices, workspace.hardware);
  if (tool == Tool::HostCode) drawHostCode(workspace.playback);
  if (tool == Tool::Solution) drawSolution(workspace.course);
}

void drawToolWindow(Workspace& workspace) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const float margin = em(0.75F);
  const bool isTall = workspace.ui.tool == Tool::Editor || workspace.ui.tool == Tool::Console;
  const float width =
      std::min(display.x - 2 * margin,
               workspace.ui.tool == Tool::Editor ? std::clamp(display.x * 0.5F, em(34), em(64)) : em(34));
  ImGui::SetNextWindowPos({display.x - margin, margin}, ImGuiCond_Always, {1, 0});
  ImGui::SetNextWindowSizeConstraints({width, isTall ? display.y - 2 * margin : 0},
                                      {width, display.y - 2 * margin});
  ImGui::Begin("tools", nullptr, ui::kFixedWindow | ImGuiWindowFlags_AlwaysAutoResize);
  drawTools(workspace);
  ImGui::End();
}

void drawNotices(const Workspace& workspace) {
  if (workspace.notices.shown().empty()) return;
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  // On the foreground, so that no panel hides them and they take no clicks.
  ImDrawList* list = ImGui::GetForegroundDrawList();
  const float wrap = std::min(em(44), display.x - em(4));
  const ImVec2 padding{em(0.9F), em(0.55F)};
  float bottom = display.y - em(1.5F);
  for (std::size_t i = workspace.notices.shown().size(); i-- > 0;) {
    const Notice* notice = &workspace.notices.shown()[i];
    const ImVec2 size = ImGui::CalcTextSize(notice->text.c_str(), nullptr, false, wrap);
    const ImVec2 corner{std::floor((display.x - size.x) / 2), std::floor(bottom - padding.y - size.y)};
    list->AddRectFilled({corner.x - padding.x, corner.y - padding.y}, {corner.x + size.x + padding.x, bottom},
                        notice->isProblem ? IM_COL32(74, 24, 30, 245) : IM_COL32(28, 36, 52, 245), em(0.5F));
    list->AddText(ImGui::GetFont(), ImGui::GetFontSize(), corner, palette::kText, notice->text.c_str(),
                  nullptr, wrap);
    bottom = corner.y - padding.y - em(0.4F);
  }
}

void beginOffer(const std::string& title) {
  ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x / 2, em(4)}, ImGuiCond_Always, {0.5F, 0});
  ImGui::SetNextWindowSize({em(30), 0});
  ImGui::SetNextWindowBgAlpha(1);
  ImGui::Begin("offer", nullptr, ui::kFixedWindow);
  ui::title(title);
}

void drawDraftOffer(Workspace& workspace) {
  const Draft& draft = *workspace.leftovers.front();
  beginOffer("You have unsaved edits");
  ui::wrapped(fmt::format("Kernelscope ended before your edits to {} were saved.",
                          fs::path(draft.file()).filename().string()),
              palette::kText);
  std::error_code missing;
  if (fs::last_write_time(draft.file(), missing) > fs::last_write_time(draft.path(), missing))
    ui::wrapped("The file has changed since. Saving the edits would replace that change.", palette::kWarm);
  ui::wrapped("Either way, they are kept in " + draft.path().string());
  const bool restores = ui::toggleButton("Restore them in the editor", true);
  ImGui::SameLine();
  if (ImGui::Button("Leave them there")) workspace.dismissDrafts();
  if (restores) workspace.restoreDrafts();
  ImGui::End();
}

void drawCrashOffer(Workspace& workspace) {
  beginOffer("Your code is safe");
  ui::wrapped(fmt::format("Kernelscope stopped while it was running {}. It has not been run again.",
                          *workspace.crashedScene));
  if (ui::toggleButton("Open it in the editor", true)) workspace.editCrashedScene();
  ImGui::SameLine();
  if (ImGui::Button("Not now")) workspace.crashedScene.reset();
  ImGui::End();
}

}  // namespace

void drawTools(Workspace& workspace) {
  const Tool shown = workspace.ui.tool;
  for (const ToolPage& page : kToolPages) {
    if (!isOnOffer(page.tool, workspace.course.classroom.get())) continue;
    const std::size_t lines = page.tool == Tool::Console ? workspace.console.linesSeen() : 0;
    if (&page != kToolPages.data()) ImGui::SameLine();
    if (ui::toggleButton(fmt::format("{0}{1}###{0}", page.name, lines > 0 ? fmt::format(" ({})", lines) : ""),
                         shown == page.tool))
      workspace.ui.tool = page.tool;
  }
  if (!workspace.course.classroom) {
    ui::alignRight(ImGui::GetFrameHeight());
    if (ImGui::Button("×", {ImGui::GetFrameHeight(), 0})) workspace.ui.tool = Tool::None;
  }
  ImGui::Spacing();
  drawTool(workspace, shown);
}

void drawPanels(Workspace& workspace) {
  workspace.ui.viewport.reset();
  if (workspace.ui.showsGallery)
    drawGallery(workspace);
  else if (workspace.ui.showsKeys)
    drawKeyList(workspace.playback);
  else if (workspace.ui.showsPanel && workspace.course.classroom)
    drawClassroom(workspace);
  else if (workspace.ui.showsPanel) {
    // On a small window the editor and the main panel together would leave nothing of the scene.
    const bool isCramped = workspace.ui.tool == Tool::Editor && ImGui::GetIO().DisplaySize.x < em(88);
    if (!isCramped) drawMainPanel(workspace);
    if (workspace.ui.tool != Tool::None) drawToolWindow(workspace);
  }
  if (!workspace.leftovers.empty())
    drawDraftOffer(workspace);
  else if (workspace.crashedScene)
    drawCrashOffer(workspace);
  drawNotices(workspace);
}

void copyAsCommand(Workspace& workspace) {
  const std::string command = workspace.exports.renderCommandLine();
  ImGui::SetClipboardText(command.c_str());
  constexpr std::size_t kLongestShown = 240;
  workspace.notices.add(
      {"Copied: " + command.substr(0, kLongestShown) + (command.size() > kLongestShown ? "..." : "")});
}

}  // namespace ks
