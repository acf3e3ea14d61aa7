// Carries out a job's takes in this process. Only a child process should: see job_process.h.
#pragma once

#include <functional>

#include "check/guarded_presenter.h"
#include "check/job.h"
#include "runtime/player.h"

namespace ks {

class Examiner {
 public:
  // Tells whoever must explain a crash or a hang what was going on.
  struct Observer {
    std::function<void(ComputeContext&)> compiled;
    std::function<void()> frameBegins;
    std::function<void(const std::string& kernel)> passBegins;
  };

  // What it sees goes straight into `result`, which is therefore of use even if it never returns.
  Examiner(const Job& job, JobResult& result, Observer observer);

  void run();

 private:
  Footage shoot(const Take& take);
  void begin(const Take& take);
  void nextFrame();
  Buffers readAll();
  void notePass(const BoundPass& pass, const Shape& range, const Shape& group);
  void noteAddresses(BufferSet& buffers);

  // The buffers that hold NaN or were overrun. Each comes with a finding that names no pass.
  std::map<std::string, Finding> inspect(const Buffers& contents);
  std::optional<Finding> findFault(const std::string& name, const HostArray& contents, const Writer* writer);
  void pinpoint(const Take& take, int frame, std::map<std::string, Finding> faults);
  void requireRepeat(const Take& take, const Buffers& first, const Footage& footage);
  std::map<std::string, double> timeKernels(const Take& take);
  bool varies(const std::string& buffer) const;

  const Job& job_;
  JobResult& result_;
  Observer observer_;
  Player player_;
  GuardedPresenter* guards_ = nullptr;
  BufferSet* buffers_ = nullptr;
  int restarts_ = 0;
  int frame_ = 0;
  std::map<std::string, Location> kernelPlaces_;
  std::map<std::string, Writer> writers_;
  std::function<void(const std::string& buffer, const Writer&)> onWrite_;
};

}  // namespace ks
