#include <algorithm>

#include "base/text.h"
#include "viewer/panels/panels.h"
#include "viewer/panels/parameter_controls.h"

namespace ks {
namespace {

// The palette that is in use, if the scene has any.
std::string startOfGradient(const Playback& playback) {
  for (const ParamSpec& param : playback.spec().params) {
    const auto swatch = param.swatches.empty() ? param.swatches.end()
                                               : param.swatches.find(param.format(playback.valueOf(param)));
    if (swatch != param.swatches.end()) return swatch->second;
  }
  return "#000000,#ffffff";
}

void drawFileChoice(Workspace& workspace, const ParamSpec& param, const std::string& path) {
  const float width = ImGui::CalcItemWidth();
  const std::string shown = path.empty()
                                ? "Choose a file..."
                                : ui::elided(printable(fs::path(path).filename().string()), width - em(1));
  if (!ImGui::Button((shown + "###file").c_str(), {width, 0})) return;
  std::vector<std::string> endings = param.opens;
  if (std::ranges::count(endings, "*") > 0) endings.clear();
  const auto take = [&workspace, name = param.name](const fs::path& file) {
    workspace.playback.set(name, file.string());
  };
  workspace.browser.emplace(
      FileBrowser::Request{FileBrowser::Purpose::Open, param.label, path, endings, take});
}

void drawKeyButton(Animator& animator, const ParamSpec& param, const std::string& value, float width) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  if (ImGui::InvisibleButton("key", {width, ImGui::GetFrameHeight()})) animator.addKey(param.name, value);
  ui::name("key " + param.name);
  ui::tooltip(fmt::format("Put a key with this value at {:g} s", animator.time()));
  const bool isLit = animator.animation.tracks.contains(param.name) || ImGui::IsItemHovered();
  ui::diamond({corner.x + width / 2, corner.y + ImGui::GetFrameHeight() / 2}, em(0.36F),
              isLit ? palette::kWarm : palette::kFaint, animator.hasKeyNow(param.name));
}

void drawParameter(Workspace& workspace, const ParamSpec& param) {
  Playback& playback = workspace.playback;
  if (param.isButton) {
    if (ui::toggleButton(fmt::format("{}##{}", param.label, param.name), false, ui::shareOfLine(1)))
      playback.press(param.name);
    return ui::tooltip(param.help);
  }
  const float small = em(1.3F);
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  const float keyWidth = workspace.ui.showsTimeline && !workspace.course.classroom ? small : 0;
  const bool isSet = playback.controls().settings.contains(param.name);
  const Value value = playback.valueOf(param);
  std::string help = param.help.empty() ? param.name : fmt::format("{}: {}", param.name, param.help);
  if (param.range) help += "\nCtrl+click to type a value.";

  ImGui::PushID(param.name.c_str());
  ui::label(param.label, help, keyWidth + (isSet ? small + em(0.2F) : 0),
            isSet ? palette::kAccent : palette::kText);
  std::optional<std::string> text;
  if (param.type == ParamType::File)
    drawFileChoice(workspace, param, value.text);
  else if (param.type == ParamType::Gradient)
    text = editGradient(value.text, startOfGradient(playback), workspace.ui.gradientStop);
  else
    text = editParameter(param, value);
  if (text) playback.set(param.name, *text);
  workspace.animator.isPlaying &= !text || !workspace.animator.animation.tracks.contains(param.name);
  ui::name(param.name);
  ui::tooltip(help);
  if (isSet) {
    ImGui::SameLine(right - keyWidth - small);
    if (ImGui::Button("×", {small, 0})) playback.controls().settings.erase(param.name);
    ui::name("reset " + param.name);
    const std::string initial = param.format(playback.defaultOf(param));
    ui::tooltip(initial.empty() ? "Reset" : "Reset to " + initial);
  }
  if (keyWidth > 0 && !param.holdsText() && param.type != ParamType::Points) {
    ImGui::SameLine(right - keyWidth);
    drawKeyButton(workspace.animator, param, param.format(value), keyWidth);
  }
  ImGui::PopID();
}

void drawAdvanced(Workspace& workspace, const std::vector<ParamSpec>& params) {
  Playback& playback = workspace.playback;
  const Usage& usage = playback.status.usage;
  const bool takesSeed = usage.inSetup.contains("seed") || usage.inFrames.contains("seed");
  if (!takesSeed && !playback.spec().points && std::ranges::none_of(params, &ParamSpec::isAdvanced)) return;
  ImGui::Spacing();
  const bool isOpen =
      ImGui::CollapsingHeader("Advanced", workspace.course.classroom ? ImGuiTreeNodeFlags_DefaultOpen : 0);
  ui::name("Advanced");
  if (!isOpen) return;
  for (const ParamSpec& param : params) {
    if (param.isAdvanced) drawParameter(workspace, param);
  }
  drawRendererChoice(playback);
  if (!takesSeed) return;
  ui::label("Seed", "Another seed gives other random numbers");
  const std::uint32_t step = 1;
  ImGui::InputScalar("##seed", ImGuiDataType_U32, &playback.controls().seed, &step);
}

}  // namespace

void drawParameters(Workspace& workspace) {
  Controls& controls = workspace.playback.controls();
  const ScenePtr scene = controls.scene;
  const std::vector<ParamSpec>& params = scene->spec.params;
  std::vector<std::string> groups{""};
  for (const ParamSpec& param : params) {
    if (!param.isAdvanced && std::ranges::count(groups, param.group) == 0) groups.push_back(param.group);
  }
  if (params.empty()) groups.clear();
  for (const std::string& group : groups) {
    ui::section(group.empty() ? "Parameters" : group);
    if (group.empty() && !controls.settings.empty()) {
      ui::alignRight(em(5));
      if (ui::toggleButton("Reset all", false, em(5))) controls.settings.clear();
      ui::tooltip("The view stays where it is. Home resets that.");
    }
    for (const ParamSpec& param : params) {
      if (!param.isAdvanced && param.group == group) drawParameter(workspace, param);
    }
  }
  drawAdvanced(workspace, params);
}

}  // namespace ks
