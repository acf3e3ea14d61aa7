#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace ks {
namespace {

void drawHeading(Workspace& workspace) {
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  ui::title(workspace.playback.controls().scene->name);
  ImGui::SameLine(right - ImGui::GetFrameHeight() - ImGui::GetStyle().ItemSpacing.x - em(3.4F));
  if (ImGui::Button("Learn", {em(3.4F), 0})) workspace.course.resume();
  ui::tooltip("A course in OpenCL that checks your work (F1)");
  ImGui::SameLine();
  if (ImGui::Button("?", {ImGui::GetFrameHeight(), 0})) workspace.ui.showsKeys = true;
  ui::tooltip("Keys and pointer (?)");
  if (!workspace.playback.spec().summary.empty()) ui::wrapped(workspace.playback.spec().summary);

  ui::ButtonRow open(4);
  if (open("Gallery", "Other scenes and presets (G)")) workspace.ui.showsGallery = true;
  if (open("Code", "Edit the kernels (E)", workspace.ui.tool == Tool::Editor))
    workspace.ui.toggle(Tool::Editor);
  if (open("Profiler", "Where the time goes (P)", workspace.ui.tool == Tool::Profiler))
    workspace.ui.toggle(Tool::Profiler);
  if (open("Buffers", "Look inside the buffers (I)", workspace.ui.tool == Tool::Inspector))
    workspace.ui.toggle(Tool::Inspector);
  drawTimeButtons(workspace.playback);
}

void drawDeepZoom(Workspace& workspace) {
  const View& view = workspace.playback.controls().view;
  if (!view.deep) return;
  const double digits = std::log10(view.height.mantissa()) + view.height.exponent() * std::log10(2.0);
  ui::label("height", "The height of the view in the plane", 0, palette::kDim);
  ui::text(fmt::format("{:.2f}e{:.0f}", std::pow(10, digits - std::floor(digits)), std::floor(digits)),
           palette::kDim);
  ui::ButtonRow go(4);
  if (go("Dive", "The autopilot follows the boundary down (A)", workspace.navigator.isFlying()))
    workspace.navigator.toggleAutopilot(workspace.playback);
  if (go("Minibrot", "Find the nearest small copy of the set (M)", workspace.navigator.isSearching()))
    workspace.navigator.seekMinibrot(workspace.playback);
  if (go(".kfr", "Save the location for Kalles Fraktaler (L)")) workspace.exports.saveLocation(".kfr");
  if (go(".f3.toml", "Save the location for Fraktaler 3")) workspace.exports.saveLocation(".f3.toml");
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
  ImGui::SameLine(ImGui::GetCursorPosX() + em(6));
  ui::text(progress, palette::kDim);
}

void drawFit(const Playback& playback) {
  if (playback.isLoading() || !playback.playing()) return;
  const Configuration& configuration = *playback.status.configuration;
  const Settings fitted = configuration.fittedSettings();
  std::vector<std::string> chosen;
  for (const ParamSpec& param : configuration.spec().params) {
    if (fitted.contains(param.name) && configuration.defaultOf(param) != param.initial)
      chosen.push_back(param.name);
  }
  if (configuration.controls.fit.scale < 1 && playback.status.usage.moves)
    chosen.push_back(fmt::format("drawn at {}x{}", configuration.canvas.width, configuration.canvas.height));
  if (chosen.empty()) return;
  ui::wrapped(fmt::format("Fitted to this device: {}.", join(chosen, ", ")));
  ui::tooltip(
      "Chosen by timing the first frames. What you set is left alone, and --target-fps changes the aim.");
}

void drawOutputs(Workspace& workspace) {
  const bool recording = !workspace.playback.request.recordTo.empty();
  ui::ButtonRow save(4);
  if (save("Picture", "Save a PNG that carries its preset (S)")) workspace.exports.savePicture();
  if (save(recording ? "Stop###record" : "Record###record", "Record an MP4 (V)", recording))
    workspace.exports.toggleRecording();
  if (save("Preset", "Keep these settings in the gallery")) workspace.exports.savePreset();
  if (save("Command", "Copy as command: the render line for what is on screen (Ctrl+Shift+C)"))
    copyAsCommand(workspace);
}

}  // namespace

void drawMainPanel(Workspace& workspace) {
  const float margin = em(0.75F);
  const float width = em(21.5F);
  ImGui::SetNextWindowPos({margin, margin});
  ImGui::SetNextWindowSizeConstraints({width, 0},
                                      {width, std::max(em(4), ImGui::GetIO().DisplaySize.y - 2 * margin)});
  ImGui::Begin("main", nullptr,
               ui::kFixedWindow | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoBringToFrontOnFocus);
  drawHeading(workspace);
  drawPace(workspace);
  if (!workspace.editor.code.problems.empty() && workspace.ui.tool != Tool::Editor) {
    ImGui::PushStyleColor(ImGuiCol_Text, palette::kBad);
    if (ImGui::Button("The code does not run. Show why", {ui::shareOfLine(1), 0}))
      workspace.ui.tool = Tool::Editor;
    ImGui::PopStyleColor();
  }
  drawParameters(workspace.playback);
  drawFit(workspace.playback);
  drawDeepZoom(workspace);
  drawPlots(workspace.playback);
  ImGui::Separator();
  drawDeviceChoice(workspace.playback);
  ImGui::Spacing();
  drawOutputs(workspace);
  ImGui::End();
}

}  // namespace ks
