#include "runtime/change.h"

#include "base/text.h"
#include "runtime/resample.h"
#include "scene/builtins.h"

namespace ks {
namespace {

template <typename Map>
bool differsAt(const Map& before, const Map& after, const std::string& name) {
  const auto old = before.find(name);
  const auto now = after.find(name);
  if (old == before.end() || now == after.end()) return (old == before.end()) != (now == after.end());
  return old->second != now->second;
}

// The resized buffers that hold state and can be resampled. If there are any, and the setup is to run, also
// the other state, which it would overwrite.
std::set<std::string> carriedOverResize(const Configuration& before, const Configuration& after,
                                        const Usage& usage, bool setupRuns) {
  std::set<std::string> resampled;
  std::set<std::string> unchanged;
  for (const BufferSpec& buffer : after.spec().buffers) {
    if (!usage.writtenInFrames.contains(buffer.name) || buffer.clear != Clear::Never ||
        differsAt(before.contents, after.contents, buffer.name))
      continue;
    const BufferLayout& old = before.layouts.at(buffer.name);
    const BufferLayout& now = after.layouts.at(buffer.name);
    if (old == now)
      unchanged.insert(buffer.name);
    else if (canResample(old.type, old.shape))
      resampled.insert(buffer.name);
  }
  if (setupRuns && !resampled.empty()) resampled.merge(unchanged);
  return resampled;
}

}  // namespace

std::set<std::string> unchangedBuffers(const Configuration& before, const Configuration& after) {
  std::set<std::string> names;
  for (const auto& entry : after.layouts) {
    if (!differsAt(before.layouts, after.layouts, entry.first) &&
        !differsAt(before.contents, after.contents, entry.first))
      names.insert(entry.first);
  }
  return names;
}

Change whatChanged(const Configuration& before, const Configuration& after, const Usage& usage) {
  const Controls& old = before.controls;
  const Controls& now = after.controls;
  if (!old.scene || old.scene->name != now.scene->name) return {true, true, true, true};

  Change change;
  change.recompile = old.scene != now.scene || old.device != now.device;
  change.reallocate = before.layouts != after.layouts || before.contents != after.contents ||
                      before.vertexBuffers() != after.vertexBuffers();
  change.rerunSetup = old.restarts != now.restarts || old.seed != now.seed;

  for (const ParamSpec& param : after.spec().params) {
    if (!before.parameters.contains(param.name) ||
        !differsAt(before.parameters, after.parameters, param.name))
      continue;
    change.recompile |= param.isMacro;
    change.rerunSetup |= param.isMacro || usage.inSetup.contains(param.name);
  }
  bool layoutsNeedSetup = false;
  for (const auto& [name, layout] : after.layouts) {
    const bool inSetup = usage.inSetup.contains(name);
    // A source's new contents are a new start if the passes go on to change them.
    if (differsAt(before.contents, after.contents, name))
      change.rerunSetup |= inSetup || usage.written.contains(name);
    if (differsAt(before.layouts, after.layouts, name))
      layoutsNeedSetup |= inSetup || !before.layouts.contains(name);
  }
  const bool isResize = old.scene == now.scene && before.canvas != after.canvas && !change.rerunSetup;
  if (isResize && (usage.moves || usage.takesPointer())) {
    change.carried = carriedOverResize(before, after, usage, layoutsNeedSetup);
    change.carriesScreen = usage.writtenInFrames.contains(kScreen) && after.spec().samples == 0 &&
                           (!layoutsNeedSetup || !change.carried.empty());
  }
  change.rerunSetup |= layoutsNeedSetup;

  change.restartAccumulation = change.recompile || change.reallocate || change.rerunSetup ||
                               before.parameters != after.parameters || old.view != now.view ||
                               before.canvas != after.canvas || before.tile != after.tile ||
                               (usage.takesPointer() && old.pointer != now.pointer);
  return change;
}

}  // namespace ks
