// The work that a check gives to a worker, and what that saw.
#pragma once

#include <kernelscope/check.h>
#include <kernelscope/controls.h>
#include <kernelscope/host_array.h>

#include <functional>
#include <map>
#include <set>

#include "check/oclgrind/exchange.h"
#include "runtime/source_loader.h"
#include "scene/scene.h"
#include "worker/worker.h"

namespace ks {

using Buffers = std::map<std::string, HostArray>;

// From a scene's setup through some frames.
struct RunSpec {
  enum class Purpose {
    Observe,
    Inspect,  // also looks for NaN and stray writes, and runs again to see that it repeats
    Trace,    // also keeps what each pass wrote
    Time,
  };

  Controls controls;
  Purpose purpose = Purpose::Observe;
  int frames = 0;
  double dt = kFixedDt;
  std::set<int> stops;  // the frames after which all buffers are kept; 0 is the setup
  // These go into the buffers that have the same name, type and length.
  Buffers inputs;                       // before the setup
  Buffers start;                        // after it
  std::map<int, Buffers> loadsBetween;  // between that frame and the next
};

struct Job {
  using Reply = bool;  // the results come as events

  ScenePtr scene;
  std::size_t device = 0;
  double seconds = 0;
  bool compilesQuickly = false;  // rather than into the very code that `render` runs
  std::vector<RunSpec> runs;
  std::optional<Exchange::Task> watch;  // under Oclgrind, for our plugin if it is there
  std::uint8_t localFill = 0;
  int turnOrder = 0;
};

// A pass, as it ran.
struct Writer {
  std::string kernel;
  Location location;  // of the kernel's code
  Shape range;        // empty for a std pass
  Shape group;
};

struct TracedWrite {
  int frame = 0;
  Writer writer;
  std::string buffer;
  HostArray contents;
};

struct RunResult {
  std::map<int, Buffers> buffers;         // by frame
  std::map<std::string, Writer> writers;  // the last of each buffer
  std::set<std::string> bound;            // the buffers that some pass took
  std::vector<TracedWrite> trace;
  std::map<std::string, double> kernelMs;  // in the quickest frame
  std::optional<Bitmap> picture;
  std::string whyNoPicture;  // `screen` then lacks the geometry
};

struct JobResult {
  std::vector<RunResult> results;  // of each run that ran to its end
  // The job stops at the first run that has any.
  std::vector<Finding> findings;
  std::size_t failedRun = 0;
  std::map<std::uint64_t, std::string> addresses;  // under Oclgrind, where each buffer starts
  std::map<std::string, KernelFacts> kernels;      // from the plugin
  std::string whyUnwatched;
  std::string printed;  // if the worker's output is kept
};

KS_FIELDS(DifferenceImages, expected, actual, difference)
KS_FIELDS(Illustration, picture, caption)
KS_FIELDS(Finding, kind, diagnostic, images, illustration)
KS_FIELDS(KernelArray, name, space, address, elementBytes, shape)

// `seconds` is for the kernels of one frame.
CallOptions patienceFor(double seconds, const CheckOptions& options);
Finding findingOf(const WorkerFailure& failure, const Scene& scene);
// Code that does not compile has no types; the job that runs it says why.
TypeMeasurer measurerInWorker(std::size_t device, const CheckOptions& options, WorkerOptions worker = {});

// Calls `work`, which may run jobs, and adds its time to the verdict. Bad input becomes findings, and being
// stopped a skip.
void reachVerdict(Verdict& verdict, const Scene& scene, const std::function<void()>& work);

// In a worker of its own. A crash, an endless loop or a driver that hangs comes back as a finding.
JobResult runJob(const Job& job, const CheckOptions& options, const WorkerOptions& workerOptions = {});
// The worker's side.
class WorkerServer;
void serveJobs(WorkerServer& server);

}  // namespace ks
