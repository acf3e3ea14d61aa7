// Turns a scene's `check with` lines, or the lack of them, into test cases.
#pragma once

#include <kernelscope/check.h>

#include "check/job.h"
#include "runtime/configuration.h"

namespace ks {

struct TestCase {
  Configuration configuration;
  std::string description;  // "count=1000 resolution=67x41 seed=1"
  Buffers loaded;           // from `--load`
  double dt = kFixedDt;

  double bytes() const;
  // Of the scene itself, up to the last of `stops`.
  RunSpec spec(const std::set<int>& stops) const;
  // Adds to a finding's message which run it came from.
  Finding stamp(Finding finding) const;
};

enum class CaseBudget { ForDevice, ForOclgrind, ForCosts };

// Refuses settings that the scene does not take.
std::vector<TestCase> planTestCases(const ScenePtr& scene, const CheckOptions& options, CaseBudget budgetKind,
                                    const TypeMeasurer& measure = {});
// Those that do not say how large the scene is, or how long its loops are.
Settings withoutSizes(const SceneSpec& spec, Settings settings);

// The scene that a `check` line of `scene` names. It finds includes beside itself, then beside that line.
ScenePtr loadReference(const Scene& scene, const BufferCheck& line);
// Sets `reference` as `like` is set, as far as it has the same parameters.
Controls controlsLike(const Configuration& like, const ScenePtr& reference);

}  // namespace ks
