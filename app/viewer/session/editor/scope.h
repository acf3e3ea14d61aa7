// The editor's look inside the kernels: what each line would cost a GPU, or the steps of one work-item.
// Both come from Oclgrind, while the window goes on.
#pragma once

#include "base/task.h"
#include "check/scope/costs.h"
#include "check/scope/steps.h"
#include "viewer/session/playback.h"

namespace ks {

class Scope {
 public:
  enum class Mode { Off, Costs, Steps };

  explicit Scope(CheckOptions options);

  Mode mode() const { return mode_; }
  void toggle(Mode chosen);
  // Traces the work-item that writes that element of the scene that is playing.
  void stepInto(Playback& playback, const std::string& buffer, std::int64_t element);
  // By so many steps, as far as there are any.
  void move(std::int64_t steps);
  // Call often. Costs follow the code and the controls. Returns whether there is anything new to show.
  bool update(const Playback& playback);

  bool isBusy() const { return counting_.isPending() || tracing_.isPending(); }
  // Whether its lines are those of this text.
  bool isOf(const std::string& path, const std::string& text) const;

  std::optional<CostReport> costs;
  int lanes = 32;
  Location chosenLine;
  std::optional<ItemSteps> steps;
  std::int64_t step = 0;
  std::optional<Location> toReveal;  // for the editor to take
  std::string problem;

 private:
  void count(const Controls& controls);
  void take(CostReport report);
  void take(ItemSteps found);

  CheckOptions options_;
  Mode mode_ = Mode::Off;
  ScenePtr scene_;
  std::optional<std::pair<Settings, int>> counted_;  // and the lanes
  Task<CostReport> counting_;
  Task<ItemSteps> tracing_;
};

}  // namespace ks
