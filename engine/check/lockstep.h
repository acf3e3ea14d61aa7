// Runs two versions of a scene so that each frame starts from a state that they share.
// Chaos makes two sound runs part in the end, but it cannot do so within one frame.
#pragma once

#include <kernelscope/check.h>

#include "check/job.h"

namespace ks {

struct Lockstep {
  RunResult leader;
  RunResult follower;
  // Both have these. They reach the first on their own, and begin each of the others from the leader's state.
  std::vector<int> frames;

  // Adds that to a finding's message, if it is so.
  Finding explain(Finding finding, int frame) const;
};

// Each job has one run, of `bytes` of buffers. The frames are `from`, and those after it up to `until`, or
// the last of these if memory is short. Nothing if either fails to run.
std::optional<Lockstep> runInLockstep(Job leader, Job follower, int from, int until, double bytes,
                                      const CheckOptions& options);

}  // namespace ks
