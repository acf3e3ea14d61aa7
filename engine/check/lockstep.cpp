#include "check/lockstep.h"

#include <algorithm>

#include "check/job.h"

namespace ks {

Finding Lockstep::explain(Finding finding, int frame) const {
  if (frame != frames.front()) finding.diagnostic.message += ". Both began that frame from the same state";
  return finding;
}

std::optional<Lockstep> runInLockstep(Job leader, Job follower, int from, int until, double bytes,
                                      const CheckOptions& options) {
  constexpr double kMostBytesKept = 64 << 20;
  const int steps = static_cast<int>(std::min<double>(until - from, std::max(1.0, kMostBytesKept / bytes)));
  Lockstep both;
  both.frames = {from};
  for (int frame = until - steps + 1; frame <= until; ++frame) both.frames.push_back(frame);

  const auto executeInto = [&](RunResult& results, Job& job) {
    RunSpec& spec = job.runs.at(0);
    spec.frames = until;
    spec.stops = {both.frames.begin(), both.frames.end()};
    spec.stops.insert(until - steps);
    JobResult result = runJob(job, options);
    if (!result.findings.empty()) return false;
    results = std::move(result.results.at(0));
    return true;
  };
  if (!executeInto(both.leader, leader)) return std::nullopt;
  for (int frame = until - steps; frame < until; ++frame)
    follower.runs.at(0).loadsBetween[frame] = both.leader.buffers.at(frame);
  if (!executeInto(both.follower, follower)) return std::nullopt;
  return both;
}

}  // namespace ks
