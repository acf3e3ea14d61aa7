// Carries out a job's runs in this process. Only a worker should: see runJob.
#pragma once

#include <kernelscope/player.h>

#include <functional>

#include "check/guarded_allocator.h"
#include "check/job.h"
#include "render/backend.h"
#include "runtime/simulation.h"

namespace ks {

class CheckRunner {
 public:
  // `report` gets what is new whenever more kernels are about to run, which may be the end of the process.
  CheckRunner(const Job& job, std::function<void(const JobResult&)> report);

  void run();

 private:
  RunResult execute(const RunSpec& spec);
  void begin(const RunSpec& spec);
  // `look` is called after each frame.
  void runTo(int frame, const std::function<void()>& look = {});
  void load(const Buffers& contents);
  void beforeFirstPass(BufferSet& buffers);
  bool fits(const std::string& buffer, const HostArray& given) const;
  Buffers readAll();
  void notePass(const BoundPass& pass, const Shape& range, const Shape& group);
  void noteAddresses(BufferSet& buffers);

  // The buffers that hold NaN or were overrun. Each comes with a finding that names no pass.
  std::map<std::string, Finding> inspect(const Buffers& contents);
  std::optional<Finding> findFault(const std::string& name, const HostArray& contents, const Writer* writer);
  void pinpoint(const RunSpec& spec, int frame, std::map<std::string, Finding> faults);
  void requireRepeat(const RunSpec& spec, const Buffers& first, const RunResult& results);
  std::map<std::string, double> timeKernels(const RunSpec& spec);
  bool varies(const std::string& buffer) const;

  const Job& job_;
  std::function<void(const JobResult&)> report_;
  JobResult result_;  // without the results that have been reported
  Player player_;
  GuardedAllocator* guards_ = nullptr;
  BufferSet* buffers_ = nullptr;
  int restarts_ = 0;
  const RunSpec* spec_ = nullptr;
  int frame_ = 0;
  bool hasInputs_ = false;
  std::map<std::string, Location> kernelPlaces_;
  std::map<std::string, Writer> writers_;
  std::set<std::string> bound_;
  std::function<void(const std::string& buffer, const Writer&)> onWrite_;
};

}  // namespace ks
