// A scene's passes on Oclgrind, with our plugin attached and nothing drawn: the worker's side of the scope.
#pragma once

#include "check/job.h"
#include "check/oclgrind/exchange.h"
#include "runtime/simulation.h"
#include "runtime/snapshot.h"

namespace ks {

class SimulatedScene {
 public:
  SimulatedScene(const Controls& controls, Exchange::Task task, int lanes, PassWatcher watcher);

  // The `loaded` go into their buffers after it.
  void runSetup(const Buffers& loaded);
  void runFrame();
  FrameTime frameTime() const;
  // Stray accesses and the like, which Oclgrind has met so far.
  std::vector<Finding> findings() const;

  Exchange& exchange;
  ComputeContext compute;
  Configuration configuration;
  Allocator allocator{compute};
  BufferSet buffers{allocator};
  Simulation simulation;
  Clock clock;
};

// The other side: a worker in which one can be made. Throws a DeviceError if there is no Oclgrind.
WorkerOptions scopeWorker(const CheckOptions& options);

}  // namespace ks
