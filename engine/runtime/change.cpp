#include "runtime/change.h"

#include "base/text.h"

namespace ks {
namespace {

template <typename Map>
bool differsAt(const Map& before, const Map& after, const std::string& name) {
  const auto old = before.find(name);
  const auto now = after.find(name);
  if (old == before.end() || now == after.end()) return (old == before.end()) != (now == after.end());
  return old->second != now->second;
}

}  // namespace

Change whatChanged(const Configuration& before, const Configuration& after, const Usage& usage) {
  const Controls& old = before.controls;
  const Controls& now = after.controls;
  if (!old.scene || old.scene->name != now.scene->name) return {true, true, true, true};

  Change change;
  change.recompile = old.scene != now.scene || old.device != now.device || old.transport != now.transport;
  change.reallocate = before.layouts != after.layouts || before.contents != after.contents ||
                      before.drawsPoints != after.drawsPoints;
  change.rerunSetup = old.restarts != now.restarts || old.seed != now.seed;

  for (const ParamSpec& param : after.spec().params) {
    if (!before.parameters.contains(param.name) ||
        !differsAt(before.parameters, after.parameters, param.name))
      continue;
    change.recompile |= param.isMacro;
    change.rerunSetup |= param.isMacro || usage.inSetup.contains(param.name);
  }
  for (const auto& [name, layout] : after.layouts) {
    const bool inSetup = usage.inSetup.contains(name);
    // A source's new contents are a new start if the passes go on to change them.
    if (differsAt(before.contents, after.contents, name))
      change.rerunSetup |= inSetup || usage.written.contains(name);
    if (differsAt(before.layouts, after.layouts, name))
      change.rerunSetup |= inSetup || !before.layouts.contains(name);
  }

  change.restartAccumulation = change.recompile || change.reallocate || change.rerunSetup ||
                               before.parameters != after.parameters || old.view != now.view ||
                               before.canvas != after.canvas || before.tile != after.tile ||
                               (usage.takesPointer() && old.pointer != now.pointer);
  return change;
}

}  // namespace ks
