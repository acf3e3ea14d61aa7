// A check of one scene on one device, with what it saw, for comparing with baselines and other devices.
#pragma once

#include "check/comparison.h"
#include "check/small_runs.h"

namespace ks {

// A buffer that is worth comparing, as one small run left it.
struct Snapshot {
  std::size_t run = 0;
  std::string buffer;
  int frame = 0;
  Tolerance tolerance;
  HostArray contents;
  Writer writer;
};

struct Examination {
  Verdict verdict;
  std::size_t device = 0;
  std::vector<SmallRun> runs;
  std::vector<Snapshot> snapshots;  // only if it passed
};

Examination examineScene(const ScenePtr& scene, std::size_t device, const CheckOptions& options);

// A finding with pictures, unless `actual` is within its tolerance of `expected`.
// `source` says where that came from, as in "the baseline".
std::optional<Finding> findDifference(Finding::Kind kind, const Snapshot& actual, const HostArray& expected,
                                      const std::string& source);

}  // namespace ks
