#include "viewer/trial_gate.h"

#include "base/futures.h"
#include "runtime/trial.h"
#include "viewer/notice.h"

namespace ks {
namespace {

Controls withRisksOf(const Controls& source, Controls controls) {
  controls.size = source.size;
  controls.device = source.device;
  for (const ParamSpec& param : controls.scene->spec.params) {
    if (!param.isWhole()) continue;
    controls.settings.erase(param.name);
    if (const auto setting = source.settings.find(param.name); setting != source.settings.end())
      controls.settings.insert(*setting);
  }
  return controls;
}

}  // namespace

void TrialGate::guard(std::optional<Controls> tried) {
  cancel();
  tried_ = std::move(tried);
}

Controls TrialGate::admit(const Controls& wanted) const {
  return tried_ && tried_->scene == wanted.scene ? withRisksOf(*tried_, wanted) : wanted;
}

std::vector<Diagnostic> TrialGate::update(Controls& wanted, bool isOnDisk) {
  if (!tried_ || tried_->scene != wanted.scene || !isOnDisk) {
    cancel();
    return {};
  }
  const bool isCandidate = candidate_ && withRisksOf(*candidate_, wanted) == wanted;
  if (isReady(trial_)) {
    std::vector<Diagnostic> problems = trial_.get();
    if (problems.empty()) {
      tried_ = std::exchange(candidate_, std::nullopt);
    } else if (isCandidate) {
      // The size is the window's, and cannot be taken back. The picture is scaled instead.
      const Size size = wanted.size;
      wanted = admit(wanted);
      wanted.size = size;
      if (size == tried_->size) candidate_.reset();
    }
    return problems;
  }
  // A trial is left to finish, so that a slider shows steps on its way.
  if (trial_.valid() || isCandidate || admit(wanted) == wanted) return {};
  candidate_ = wanted;
  stop_ = {};
  trial_ = std::async(std::launch::async, [this, controls = wanted, stop = stop_.get_token()] {
    try {
      return tryInChildProcess(program_, controls, trialSeconds_, stop);
    } catch (const std::exception& error) {
      return diagnosticsOf(error);
    }
  });
  return {};
}

void TrialGate::cancel() {
  stop_.request_stop();
  trial_ = {};
  candidate_.reset();
}

}  // namespace ks
