#include "cli/redraw.h"

#include <algorithm>

#include "base/text.h"
#include "formats/npz.h"
#include "platform/files.h"
#include "platform/process.h"
#include "runtime/presets.h"
#include "runtime/snapshot.h"

namespace ks {
namespace {

bool assigns(const std::vector<std::string>& assignments, const std::string& name) {
  return std::ranges::any_of(
      assignments, [&](const std::string& text) { return splitAssignment(text, "").first == name; });
}

// Options that only repeat what it says do not count.
bool changeCourse(const Options& options, const Preset& saved) {
  const auto repeats = [&](const std::string& setting) {
    const auto [name, text] = splitAssignment(setting, "");
    return saved.parameters.contains(name) && saved.parameters.at(name) == text;
  };
  const auto differs = [](const auto& given, const auto& kept) { return given && given != kept; };
  return !std::ranges::all_of(options.settings, repeats) || !options.loads.empty() ||
         !(options.mouse + options.hover).empty() ||
         (!options.size.empty() && sizeOption(options.size) != saved.size) ||
         differs(options.seed, saved.seed) || differs(options.dt, saved.dt) ||
         differs(options.samples, saved.samples);
}

// A picture need not name a snapshot that only stands for the first frames of the same run.
Resumption resumptionOf(const Options& options, const Preset& preset, const Scene& scene) {
  Resumption resumes = resumptionFrom(preset.resolve(preset.snapshot));
  const Preset saved = readSnapshotPreset(resumes.path);
  const bool changesNothing = hasSuffix(preset.file, ".npz") && !changeCourse(options, saved);
  // One that the window or NumPy wrote has a history that no preset holds.
  resumes.isReplayable = changesNothing && saved.frames && isOwnNpz(resumes.path) && saved.loads.empty() &&
                         saved.sweeps.empty() && saved.snapshot.empty() && changedFiles(saved, scene).empty();
  return resumes;
}

}  // namespace

void addHistory(const Options& options, const Preset& preset, RunPlan& plan) {
  if (!preset.snapshot.empty()) plan.resumes = resumptionOf(options, preset, *plan.controls.scene);
  for (const BufferFile& load : loadsOf(preset)) {
    if (!assigns(options.loads, load.buffer)) plan.loads.push_back(load);
  }
  // Other frames make another film, which starts from the settings as they ended.
  if (!options.frames.empty() || options.length || !plan.sweeps.empty()) return;
  for (const auto& [name, text] : preset.sweeps) {
    const auto sweep = Sweep::parse(plan.controls, name, text);
    if (!sweep) reject(preset.locate("sweep." + name), "expected a sweep, such as \"0..1\"");
    if (!assigns(options.settings, name)) plan.sweeps.push_back(*sweep);
  }
  if (!plan.sweeps.empty()) plan.filmLength = std::max(preset.length, plan.filmLength);
}

std::vector<Diagnostic> changedInputs(const Options& options, Preset preset, const RunPlan& plan) {
  for (const auto& [name, text] : preset.parameters) {
    if (assigns(options.settings, name)) preset.digests.erase(text);
  }
  for (const auto& [buffer, path] : preset.loads) {
    if (assigns(options.loads, buffer)) preset.digests.erase(path);
  }
  return changedFiles(preset, *plan.controls.scene);
}

void refuseChangedInputs(std::vector<Diagnostic> changes, const Options& options, const RunPlan& plan) {
  const Controls& controls = plan.controls;
  Preset asked{.scene = controls.scene->file().embedded ? controls.scene->name : controls.scene->file().path,
               .parameters = controls.settings,
               .view = controls.view.settings(),
               .seed = controls.seed,
               .frames = plan.endFrame};
  if (controls.sizeOverridesScene) asked.size = controls.size;
  if (plan.samples > 0) asked.samples = plan.samples;
  if (plan.dt != kFixedDt) asked.dt = plan.dt;
  (controls.pointer.buttons != 0 ? asked.mouse : asked.hover) = controls.pointer.pixel;
  for (Diagnostic& change : changes) change.severity = Severity::Error;
  changes.back().message += ". To draw with the files as they are now:\n  " +
                            commandLineFor(plan.withHistory(asked, {.moves = true}), *controls.scene) +
                            (options.output.empty() ? "" : " -o " + shellQuoted(options.output));
  throw InputError(std::move(changes));
}

}  // namespace ks
