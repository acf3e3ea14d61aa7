// How long scenes took on each device, for `bench --record` and `--against`: DIR/timings.json.
#pragma once

#include <kernelscope/check.h>

#include "batch/run_meter.h"

namespace ks {

class TimingBaseline {
 public:
  static fs::path fileIn(const fs::path& folder) { return folder / "timings.json"; }

  // Empty if there is no file yet.
  explicit TimingBaseline(const fs::path& folder);

  // In place of what it had for that run on that device. `settings` tell runs of one scene apart.
  void record(const RunSummary& run, const Settings& settings);
  void save() const;
  // It fails if it took more than 1 + `tolerance` times as long, or was never recorded.
  Verdict judge(const RunSummary& run, const Settings& settings, double tolerance) const;

 private:
  fs::path file_;
  std::map<std::string, std::map<std::string, double>> msPerFrame_;  // by device, then by run
};

}  // namespace ks
