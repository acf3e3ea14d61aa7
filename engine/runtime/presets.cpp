#include "runtime/presets.h"

#include "base/process.h"
#include "base/text.h"

namespace ks {
namespace {

ScenePtr loadSceneOf(const Preset& preset) {
  try {
    return loadScene(preset.scenePath());
  } catch (const InputError& error) {
    const Diagnostic& problem = error.diagnostics().front();
    if (!problem.location.file.empty()) throw;
    reject(preset.locate("scene"), "{}", problem.message);
  }
}

}  // namespace

std::vector<Diagnostic> applyPreset(const Preset& preset, Controls& controls) {
  controls.open(loadSceneOf(preset));
  const std::vector<ParamSpec>& params = controls.scene->spec.params;

  controls.settings = preset.parameters;
  std::vector<Diagnostic> warnings =
      dropInvalidSettings(params, controls.settings,
                          [&](const std::string& name) { return preset.locate("parameters." + name); });
  for (auto& [name, text] : controls.settings) {
    if (findNamed(params, name)->type == ParamType::File && !text.empty()) text = preset.resolve(text);
  }
  for (const auto& [key, text] : preset.view) {
    const Location where = preset.locate("view." + key);
    if (controls.view.settings().contains(key))
      controls.view.set(key, text, where);
    else
      warnings.push_back({where,
                          fmt::format("ignoring a setting: the scene's view has no '{}'", excerpt(key)),
                          Severity::Warning});
  }
  controls.seed = preset.seed.value_or(Controls().seed);

  warnings.insert(warnings.begin(), preset.warnings.begin(), preset.warnings.end());
  return warnings;
}

void pinDeviceDefaults(const Configuration& configuration, Settings& settings) {
  for (const ParamSpec& param : configuration.spec().params) {
    const Value& value = configuration.parameters.at(param.name);
    const bool fromSource = value != param.initial && value != param.initialOnCpu;
    if (param.initialOnCpu && !fromSource) settings.try_emplace(param.name, param.format(value));
  }
}

Preset presetOf(const Configuration& configuration) {
  const Controls& controls = configuration.controls;
  Preset preset{.scene = controls.scene->reference(),
                .parameters = controls.settings,
                .view = controls.view.settings()};
  pinDeviceDefaults(configuration, preset.parameters);
  for (auto& [name, text] : preset.parameters) {
    const bool isPath = findNamed(configuration.spec().params, name)->type == ParamType::File && isFile(text);
    if (isPath) text = fs::absolute(text).lexically_normal().string();
  }
  if (controls.seed != Controls().seed) preset.seed = controls.seed;
  return preset;
}

Preset presetOfPicture(const Configuration& configuration, int frames, int samples, double dt) {
  Preset preset = presetOf(configuration);
  preset.size = configuration.canvas;
  preset.samples = std::max(1, samples);
  preset.seed = configuration.controls.seed;
  preset.frames = frames;
  if (dt != kFixedDt) preset.dt = dt;
  const Pointer& pointer = configuration.controls.pointer;
  (pointer.buttons != 0 ? preset.mouse : preset.hover) = pointer.pixel;
  return preset;
}

std::string commandLineFor(const Preset& preset, const Scene& scene) {
  std::string command = "kernelscope render " + shellQuoted(preset.scene);
  const auto add = [&](std::string_view option, const std::string& value) {
    command += fmt::format(" {} {}", option, shellQuoted(value));
  };
  for (const auto& [name, text] : preset.parameters) add("--set", fmt::format("{}={}", name, text));
  const Settings defaults = scene.spec.view.settings();
  for (const auto& [key, text] : preset.view) {
    if (defaults.at(key) != text) add("--set", fmt::format("view.{}={}", key, text));
  }
  if (preset.size) add("--size", fmt::format("{}x{}", preset.size->width, preset.size->height));
  if (preset.samples && scene.spec.samples > 0) add("--samples", std::to_string(*preset.samples));
  if (preset.seed && *preset.seed != Controls().seed) add("--seed", std::to_string(*preset.seed));
  if (preset.frames.value_or(1) != 1) add("--frames", std::to_string(*preset.frames));
  if (preset.dt) add("--dt", fmt::format("{}", *preset.dt));
  if (preset.hover) add("--hover", fmt::format("{},{}", preset.hover->x - 0.5, preset.hover->y - 0.5));
  return command;
}

}  // namespace ks
