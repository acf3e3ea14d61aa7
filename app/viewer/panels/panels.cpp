#include "viewer/panels/panels.h"

#include <algorithm>
#include <cmath>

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
  if (tool == Tool::Editor) drawEditor(workspace);
  if (tool == Tool::Profiler) drawProfiler(workspace.playback, workspace.exports);
  if (tool == Tool::Inspector)
    drawInspector(workspace.playback, workspace.exports, workspace.inspector, workspace.overview);
  if (tool == Tool::Console) drawConsole(workspace.console);
  if (tool == Tool::Hardware) drawHardware(workspace.playback, workspace.notices, workspace.hardware);
  if (tool == Tool::HostCode) drawHostCode(workspace.playback);
  if (tool == Tool::Solution) drawSolution(workspace.course);
}

// Those that are only for a look float over the picture.
void drawToolWindow(Workspace& workspace, float height) {
  const float margin = em(0.75F);
  const float right = ImGui::GetIO().DisplaySize.x - margin;
  const float width = std::min(right - margin, em(34));
  ImGui::SetNextWindowPos({right, margin}, ImGuiCond_Always, {1, 0});
  ImGui::SetNextWindowSizeConstraints({width, workspace.ui.tool == Tool::Console ? height - 2 * margin : 0},
                                      {width, height - 2 * margin});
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

// The edge between the picture and the code.
void drawSplitter(UserSettings& settings, float height) {
  const ImVec2 corner = ImGui::GetWindowPos();
  const ImVec2 cursor = ImGui::GetCursorPos();
  ImGui::SetCursorPos({0, 0});
  ImGui::PushClipRect(corner, {corner.x + em(1), corner.y + height}, false);
  ImGui::InvisibleButton("splitter", {em(0.6F), height});
  ui::name("splitter");
  const bool isLit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (isLit) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (ImGui::IsItemActive()) {
    settings.editorShare =
        std::clamp<double>(1 - (ImGui::GetMousePos().x - em(0.3F)) / ImGui::GetIO().DisplaySize.x,
                           UserSettings::kNarrowestEditor, UserSettings::kWidestEditor);
  }
  ImGui::GetWindowDrawList()->AddRectFilled({corner.x + em(0.2F), corner.y + height / 2 - em(1.2F)},
                                            {corner.x + em(0.4F), corner.y + height / 2 + em(1.2F)},
                                            isLit ? palette::kAccent : palette::kFaint, em(0.1F));
  ImGui::PopClipRect();
  ImGui::SetCursorPos(cursor);
}

// The panel is on the left, and the picture has the rest. With the code open on the right, the picture stands
// above the panel. The timeline runs along the bottom.
void drawWorkbench(Workspace& workspace) {
  UiState& state = workspace.ui;
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const float timeline =
      state.showsTimeline ? std::floor(std::min(heightOfTimeline(workspace.animator), display.y / 3)) : 0;
  const float height = display.y - timeline;
  const bool showsCode = state.tool == Tool::Editor;
  const float column = std::floor(
      showsCode ? std::max<float>(em(19), display.x * (1 - state.settings.editorShare)) : em(21.5F));
  ui::Box stage{{column, 0}, {display.x - column, height}};
  ui::Box panel{{0, 0}, {column, display.y}};
  if (showsCode) {
    stage = {{0, 0}, {column, std::floor(std::min(column * display.y / display.x, height * 0.5F))}};
    panel = {{0, stage.size.y}, {column, display.y - stage.size.y}};
  }
  state.stage = stage.pixels();
  state.stageMayCrop = !showsCode && timeline == 0;
  ui::docked("main", panel, [&] { drawMainPanel(workspace); });
  if (timeline > 0)
    ui::docked("timeline", {{column, height}, {display.x - column, timeline}},
               [&] { drawTimeline(workspace); });
  if (!showsCode) return state.tool == Tool::None ? void() : drawToolWindow(workspace, height);
  ui::docked("code", {{column, 0}, {display.x - column, height}}, [&] {
    drawSplitter(state.settings, height);
    drawTools(workspace);
  });
}

void drawKeyboardHint(const Workspace& workspace) {
  if (!workspace.playback.status.usage.takesKeys() || !workspace.ui.showsPanel || !workspace.ui.stage) return;
  const float density = ImGui::GetIO().DisplayFramebufferScale.x;
  const ImVec2 at(workspace.ui.stage->corner.x / density + em(1),
                  workspace.ui.stage->corner.y / density + em(0.8F));
  const char* hint = workspace.ui.pictureHasKeys ? "The scene has the keyboard. Esc takes it back."
                                                 : "Click the picture to give the scene the keyboard.";
  const ImVec2 size = ImGui::CalcTextSize(hint);
  ImDrawList* list = ImGui::GetBackgroundDrawList();
  list->AddRectFilled({at.x - em(0.5F), at.y - em(0.3F)},
                      {at.x + size.x + em(0.5F), at.y + size.y + em(0.3F)},
                      ImGui::GetColorU32(ImGuiCol_WindowBg), em(0.4F));
  list->AddText(at, workspace.ui.pictureHasKeys ? palette::kAccent : palette::kDim, hint);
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
  UiState& state = workspace.ui;
  state.viewport = state.stage = std::nullopt;
  const bool isCovered =
      state.showsGallery || state.showsKeys || workspace.browser || state.dialog != Dialog::None;
  workspace.editor.state.hasFocus &= state.isShown(Tool::Editor) && !isCovered;
  if (state.showsGallery)
    drawGallery(workspace);
  else if (state.showsKeys)
    drawKeyList(workspace.playback);
  else if (state.showsPanel)
    (workspace.course.classroom ? drawClassroom : drawWorkbench)(workspace);
  drawKeyboardHint(workspace);
  drawDialogs(workspace);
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
