#include "runtime/presets.h"

#include <algorithm>

#include "base/digest.h"
#include "base/text.h"
#include "platform/files.h"
#include "platform/process.h"

namespace ks {

std::vector<Diagnostic> applyPreset(const Preset& preset, Controls& controls) {
  controls.open(placedAt(preset.locate("scene"), [&] { return loadScene(preset.scenePath()); }));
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
    if (param.initialOnCpu && configuration.isAtDefault(param))
      settings.try_emplace(param.name, param.format(configuration.defaultOf(param)));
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
    if (isPath) text = fullPath(text);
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
  for (const SourceFile& file : configuration.controls.scene->files()) {
    if (!file.embedded) preset.digests[fullPath(file.path)] = digestOf(file.text);
  }
  for (const auto& [path, digest] : configuration.digests) preset.digests[fullPath(path)] = digest;
  return preset;
}

std::vector<Diagnostic> changedFiles(const Preset& preset, const Scene& scene) {
  const std::vector<SourceFile> code = scene.files();
  std::vector<Diagnostic> changes;
  for (const auto& [name, then] : preset.digests) {
    const std::string path = preset.resolve(name);
    // Code counts as the compiler sees it, whatever its line ends.
    const auto source = std::ranges::find_if(
        code, [&](const SourceFile& file) { return fullPath(file.path) == fullPath(path); });
    const std::string now = source == code.end() ? digestOfFile(path) : digestOf(source->text);
    if (then.empty() || now.empty() || now == then) continue;
    changes.push_back({{path},
                       fmt::format("the file has changed since {} was drawn from it", preset.file),
                       Severity::Warning});
  }
  return changes;
}

std::string commandLineFor(const Preset& preset, const Scene& scene) {
  std::string command =
      "kernelscope render " + shellQuoted(preset.snapshot.empty() ? preset.scene : preset.snapshot);
  const auto add = [&](std::string_view option, const std::string& value) {
    command += fmt::format(" {} {}", option, shellQuoted(value));
  };
  for (const auto& [name, text] : preset.parameters) {
    if (!preset.sweeps.contains(name)) add("--set", fmt::format("{}={}", name, text));
  }
  const Settings defaults = scene.spec.view.settings();
  for (const auto& [key, text] : preset.view) {
    if (defaults.at(key) != text) add("--set", fmt::format("view.{}={}", key, text));
  }
  for (const auto& [name, text] : preset.sweeps) add("--set", fmt::format("{}={}", name, text));
  if (preset.length > 0) add("--length", std::to_string(preset.length));
  if (preset.size) add("--size", fmt::format("{}x{}", preset.size->width, preset.size->height));
  if (preset.samples && scene.spec.samples > 0) add("--samples", std::to_string(*preset.samples));
  if (preset.seed && *preset.seed != Controls().seed) add("--seed", std::to_string(*preset.seed));
  if (preset.frames.value_or(1) != 1 || preset.length > 0)
    add("--frames", std::to_string(preset.frames.value_or(1)));
  if (preset.dt) add("--dt", fmt::format("{}", *preset.dt));
  for (const auto& [buffer, path] : preset.loads) add("--load", fmt::format("{}={}", buffer, path));
  if (preset.mouse) add("--mouse", fmt::format("{},{}", preset.mouse->x - 0.5, preset.mouse->y - 0.5));
  if (preset.hover) add("--hover", fmt::format("{},{}", preset.hover->x - 0.5, preset.hover->y - 0.5));
  return command;
}

}  // namespace ks
