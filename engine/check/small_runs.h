// Turns a scene's `check with` lines, or the lack of them, into small runs.
#pragma once

#include "check/checker.h"
#include "runtime/configuration.h"

namespace ks {

struct SmallRun {
  Configuration configuration;
  std::string description;  // "count=1000 resolution=67x41 seed=1"

  double bytes() const;
  // Adds to a finding's message which run it came from.
  Finding stamp(Finding finding) const;
};

enum class Smallness { ForDevice, ForOclgrind };

// Refuses settings that the scene does not take.
std::vector<SmallRun> planSmallRuns(const ScenePtr& scene, const CheckOptions& options, Smallness smallness);

// The scene that a `check` line of `scene` names.
ScenePtr loadReference(const Scene& scene, const BufferCheck& line);
// Sets `reference` as `like` is set, as far as it has the same parameters.
Controls controlsLike(const Configuration& like, const ScenePtr& reference);

}  // namespace ks
