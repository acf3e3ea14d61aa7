// Code that runs at one size or count may crash at another. So a student's code is given a new picture size,
// device or whole-number setting only once that has passed a trial. All else goes through at once, to stay
// lively.
#pragma once

#include <future>
#include <optional>
#include <stop_token>

#include "runtime/controls.h"

namespace ks {

class TrialGate {
 public:
  // `program` is the kernelscope executable.
  TrialGate(std::string program, double trialSeconds)
      : program_(std::move(program)), trialSeconds_(trialSeconds) {}
  ~TrialGate() { cancel(); }

  // From now on it guards the scene of these controls, which have passed. With none, it guards nothing.
  void guard(std::optional<Controls> tried);
  // `wanted`, less what has not passed.
  Controls admit(const Controls& wanted) const;
  // Call often. A trial reads the scene from disk, so there is none unless `isOnDisk`. Returns why one
  // failed, and then takes the settings and the device that it was about back in `wanted`.
  std::vector<Diagnostic> update(Controls& wanted, bool isOnDisk);

 private:
  void cancel();

  std::string program_;
  double trialSeconds_;
  std::optional<Controls> tried_;
  std::optional<Controls> candidate_;  // on trial, or the last to fail
  std::stop_source stop_;
  std::future<std::vector<Diagnostic>> trial_;
};

}  // namespace ks
