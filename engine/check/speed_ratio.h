// What `check time` measures: how many times as fast a scene's kernels are as the plain ones.
#pragma once

#include <kernelscope/check.h>

#include "check/job.h"

namespace ks {

class SpeedRatio {
 public:
  // Adds the timed runs to the scene's job, so that its program is compiled only once.
  SpeedRatio(Job& job, const CheckOptions& options);

  // Nothing if the timed runs did not all run.
  std::optional<double> from(const JobResult& result) const;

 private:
  const CheckOptions& options_;
  std::size_t firstRun_;
  std::optional<Job> plainJob_;  // if the plain version is another file
};

}  // namespace ks
