#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "runtime/open_input.h"
#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace ks {
namespace {

void drawHeading(Workspace& workspace) {
  UiState& state = workspace.ui;
  const float spacing = ImGui::GetStyle().ItemSpacing.x;
  const float buttons = em(3.4F) + spacing + ImGui::GetFrameHeight();
  {
    const ScopedFont font(Font::Title);
    ui::text(ui::elided(workspace.playback.controls().scene->name,
                        ImGui::GetContentRegionAvail().x - buttons - spacing));
  }
  ui::alignRight(buttons);
  if (ui::toggleButton("Learn", false, em(3.4F))) workspace.course.resume();
  ui::tooltip("A course in OpenCL that checks your work (F1)");
  ImGui::SameLine();
  if (ui::toggleButton("?", false, ImGui::GetFrameHeight())) state.showsKeys = true;
  ui::tooltip("Keys and pointer (?)");

  ui::ButtonRow open(5);
  if (open("File", "New, open, save and export")) ImGui::OpenPopup("file");
  drawFileMenu(workspace);
  if (open("Gallery", "Other scenes and presets (G)")) state.showsGallery = true;
  if (open("Code", "Edit the kernels (E)", state.tool == Tool::Editor)) state.toggle(Tool::Editor);
  if (open("Animate", "The timeline (T)", state.showsTimeline)) state.showsTimeline = !state.showsTimeline;
  const bool isInspecting = state.tool != Tool::None && state.tool != Tool::Editor;
  if (open("Inspect", "The profiler (P), buffers (I), console (C) and hardware (H)", isInspecting))
    state.tool = isInspecting ? Tool::None : Tool::Profiler;
}

void drawPace(const Workspace& workspace) {
  const PlayerStatus& status = workspace.playback.status;
  if (workspace.playback.isHalted())
    return ui::text(fmt::format("Stopped, and back at frame {}", status.progress.framesRun), palette::kBad);
  if (workspace.playback.isLoading()) return ui::text("Compiling...", palette::kWarm);
  if (status.progress.framesRun == 0 && !workspace.playback.request.paused)
    return ui::text("Drawing...", palette::kWarm);
  const Profile& profile = workspace.playback.history.profile();
  std::string progress =
      fmt::format("{:.0f} fps, frame {}", profile.framesPerSecond, status.progress.framesRun);
  if (workspace.playback.request.paused)
    progress = fmt::format("paused at frame {}", status.progress.framesRun);
  if (!status.usage.moves) {
    const int wanted = std::max(1, workspace.playback.spec().samples);
    progress = status.progress.samples < wanted
                   ? fmt::format("sample {} of {}", status.progress.samples, wanted)
                   : "finished";
  }
  ui::text(ui::milliseconds(profile.meanMs));
  ui::tooltip("The time that one frame takes to compute and hand to OpenGL");
  ImGui::SameLine(ImGui::GetCursorPosX() + em(5));
  const bool isRecording = !workspace.playback.request.recordTo.empty();
  ui::text(isRecording ? "Recording; V stops it" : progress, isRecording ? palette::kBad : palette::kDim);
}

void drawFit(const Playback& playback) {
  if (playback.isLoading() || !playback.playing()) return;
  const Configuration& configuration = *playback.status.configuration;
  const Settings fitted = configuration.fittedSettings();
  std::vector<std::string> chosen;
  for (const ParamSpec& param : configuration.spec().params) {
    if (fitted.contains(param.name) && configuration.defaultOf(param) != param.initial)
      chosen.push_back(lowercase(param.label));
  }
  if (configuration.controls.fit.scale < 1 && playback.status.usage.moves)
    chosen.push_back(fmt::format("drawn at {}x{}", configuration.canvas.width, configuration.canvas.height));
  if (chosen.empty()) return;
  ui::wrapped(fmt::format("Fitted to this device: {}.", join(chosen, ", ")));
  ui::tooltip(
      "Chosen by timing the first frames. What you set is left alone, and --target-fps changes the aim.");
}

void drawSettings(Workspace& workspace) {
  Playback& playback = workspace.playback;
  if (!playback.spec().summary.empty() && workspace.ui.tool != Tool::Editor)
    ui::wrapped(playback.spec().summary);
  if (!workspace.editor.code.problems.empty() && workspace.ui.tool != Tool::Editor) {
    ImGui::PushStyleColor(ImGuiCol_Text, palette::kBad);
    if (ImGui::Button("The code does not run. Show why", {ui::shareOfLine(1), 0}))
      workspace.ui.tool = Tool::Editor;
    ImGui::PopStyleColor();
  }
  drawPresets(workspace);
  if (playback.hasOwnSize() && parameterThatOpens(playback.spec(), ".png")) {
    if (ui::toggleButton("Pass this on to another filter", false, ui::shareOfLine(1)))
      workspace.passPictureOn();
  }
  drawParameters(workspace);
  drawViewSettings(workspace);
  drawFit(playback);
  drawPlots(playback);
}

}  // namespace

// Only the settings scroll.
void drawMainPanel(Workspace& workspace) {
  Playback& playback = workspace.playback;
  drawHeading(workspace);
  const int rows = playback.status.usage.moves ? 2 : 1;
  ImGui::BeginChild("settings",
                    {0, -(rows * ImGui::GetFrameHeightWithSpacing() + ImGui::GetTextLineHeightWithSpacing() +
                          ImGui::GetStyle().ItemSpacing.y + 1)});
  drawSettings(workspace);
  ImGui::EndChild();
  ImGui::Separator();
  drawTimeButtons(playback);
  drawDeviceLine(playback);
  drawPace(workspace);
}

}  // namespace ks
