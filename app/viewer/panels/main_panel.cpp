#include <algorithm>
#include <cmath>

#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace ks {
namespace {

// A row of buttons of equal width.
class ButtonRow {
 public:
  explicit ButtonRow(int count) : width_(ui::shareOfLine(count)) {}

  bool operator()(const std::string& label, const std::string& help, bool isOn = false) {
    if (!std::exchange(isFirst_, false)) ImGui::SameLine();
    const bool clicked = ui::toggleButton(label, isOn, width_);
    ui::tooltip(help);
    return clicked;
  }

 private:
  float width_;
  bool isFirst_ = true;
};

void drawHeading(Lab& lab) {
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  ui::title(lab.controls().scene->name);
  ImGui::SameLine(right - ImGui::GetFrameHeight() - ImGui::GetStyle().ItemSpacing.x - em(3.4F));
  if (ImGui::Button("Learn", {em(3.4F), 0})) lab.attempt([&] { lab.resumeCourse(); });
  ui::tooltip("A course in OpenCL that checks your work (F1)");
  ImGui::SameLine();
  if (ImGui::Button("?", {ImGui::GetFrameHeight(), 0})) lab.showsKeys = true;
  ui::tooltip("Keys and pointer (?)");
  if (!lab.spec().summary.empty()) ui::wrapped(lab.spec().summary);

  ButtonRow open(4);
  if (open("Gallery", "Other scenes and presets (G)")) lab.showsGallery = true;
  if (open("Code", "Edit the kernels (E)", lab.tool == Tool::Editor)) lab.toggle(Tool::Editor);
  if (open("Profiler", "Where the time goes (P)", lab.tool == Tool::Profiler)) lab.toggle(Tool::Profiler);
  if (open("Buffers", "Look inside the buffers (I)", lab.tool == Tool::Inspector))
    lab.toggle(Tool::Inspector);
  drawTimeButtons(lab);
}

void drawDeepZoom(Lab& lab) {
  const View& view = lab.controls().view;
  if (!view.deep) return;
  const double digits = std::log10(view.height.mantissa()) + view.height.exponent() * std::log10(2.0);
  ui::label("height", "The height of the view in the plane", 0, palette::kDim);
  ui::text(fmt::format("{:.2f}e{:.0f}", std::pow(10, digits - std::floor(digits)), std::floor(digits)),
           palette::kDim);
  ButtonRow go(4);
  if (go("Dive", "The autopilot follows the boundary down (A)", lab.navigator.isFlying()))
    lab.toggleAutopilot();
  if (go("Minibrot", "Find the nearest small copy of the set (M)", lab.navigator.isSearching()))
    lab.seekMinibrot();
  if (go(".kfr", "Save the location for Kalles Fraktaler (L)")) lab.saveLocation(".kfr");
  if (go(".f3.toml", "Save the location for Fraktaler 3")) lab.saveLocation(".f3.toml");
}

void drawPace(const Lab& lab) {
  const RenderStatus& status = lab.status;
  if (!status.configuration || status.configuration->controls.scene != lab.request.controls.scene ||
      lab.code.isTrying() || (status.framesRun == 0 && !lab.request.paused)) {
    return ui::text("Compiling...", palette::kWarm);
  }
  const Profile& profile = lab.history.profile();
  std::string progress = fmt::format("{:.0f} fps, frame {}", profile.framesPerSecond, status.framesRun);
  if (lab.request.paused) progress = fmt::format("paused at frame {}", status.framesRun);
  if (!status.usage.moves) {
    const int wanted = std::max(1, lab.spec().samples);
    progress = status.samples < wanted ? fmt::format("sample {} of {}", status.samples, wanted) : "finished";
  }
  ui::text(ui::milliseconds(profile.meanMs));
  ui::tooltip("The time that one frame takes to compute and hand to OpenGL");
  ImGui::SameLine(ImGui::GetCursorPosX() + em(6));
  ui::text(progress, palette::kDim);
}

void drawOutputs(Lab& lab) {
  const bool recording = !lab.request.recordTo.empty();
  ButtonRow save(4);
  if (save("Picture", "Save a PNG that carries its preset (S)")) lab.savePicture();
  if (save(recording ? "Stop###record" : "Record###record", "Record an MP4 (V)", recording))
    lab.toggleRecording();
  if (save("Preset", "Keep these settings in the gallery")) lab.savePreset();
  if (save("Command", "Copy as command: the render line for what is on screen (Ctrl+Shift+C)"))
    copyAsCommand(lab);
}

}  // namespace

void drawTimeButtons(Lab& lab) {
  if (!lab.status.usage.moves) return;
  ButtonRow time(3);
  if (time(lab.request.paused ? "Play###pause" : "Pause###pause", "Space", lab.request.paused))
    lab.request.paused = !lab.request.paused;
  if (time("Step", "One frame forward (.)")) lab.step();
  if (time("Restart", "Run the setup again (R)")) lab.restart();
}

void drawPlots(const Lab& lab) {
  const auto& plots = lab.history.plots();
  for (std::size_t i = 0; i < std::min(plots.size(), lab.spec().plots.size()); ++i) {
    if (plots[i].empty()) continue;
    const auto [low, high] = std::ranges::minmax(plots[i]);
    ui::text(fmt::format("{}: {:.3g}", lab.spec().plots[i].label, plots[i].back()), palette::kDim);
    ImGui::PushID(static_cast<int>(i));
    const float slack = std::max((high - low) * 0.1F, 1e-30F);
    ImGui::PlotLines("", plots[i].data(), static_cast<int>(plots[i].size()), 0, nullptr, low - slack,
                     high + slack, {ImGui::GetContentRegionAvail().x, em(3)});
    ImGui::PopID();
  }
}

void drawMainPanel(Lab& lab) {
  const float margin = em(0.75F);
  const float width = em(21.5F);
  ImGui::SetNextWindowPos({margin, margin});
  ImGui::SetNextWindowSizeConstraints({width, 0},
                                      {width, std::max(em(4), ImGui::GetIO().DisplaySize.y - 2 * margin)});
  ImGui::Begin("main", nullptr,
               ui::kFixedWindow | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoBringToFrontOnFocus);
  drawHeading(lab);
  drawPace(lab);
  if (!lab.code.problems.empty() && lab.tool != Tool::Editor) {
    ImGui::PushStyleColor(ImGuiCol_Text, palette::kBad);
    if (ImGui::Button("The last edit does not run. Show why", {ui::shareOfLine(1), 0}))
      lab.tool = Tool::Editor;
    ImGui::PopStyleColor();
  }
  drawParameters(lab);
  drawDeepZoom(lab);
  drawPlots(lab);
  ImGui::Separator();
  drawDeviceChoice(lab);
  ImGui::Spacing();
  drawOutputs(lab);
  ImGui::End();
}

}  // namespace ks
