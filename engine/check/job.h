// The work that a check gives to a child process, and what the child saw. Plain data; see parcel.h for the
// way across.
#pragma once

#include <map>
#include <set>

#include "check/verdict.h"
#include "runtime/controls.h"
#include "scene/host_array.h"

namespace ks {

using Buffers = std::map<std::string, HostArray>;

// From a scene's setup through some frames.
struct Take {
  enum class Purpose {
    Observe,
    Inspect,  // also looks for NaN and stray writes, and runs again to see that it repeats
    Trace,    // also keeps what each pass wrote
    Time,
  };

  Controls controls;
  Purpose purpose = Purpose::Observe;
  int frames = 0;
  std::set<int> stops;  // the frames after which all buffers are kept; 0 is the setup
  Buffers start;        // put into the buffers that match, after the setup
};

struct Job {
  ScenePtr scene;
  std::size_t device = 0;
  double seconds = 0;
  bool compilesQuickly = false;  // rather than into the very code that `render` runs
  std::vector<Take> takes;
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

struct Footage {
  std::map<int, Buffers> buffers;         // by frame
  std::map<std::string, Writer> writers;  // the last of each buffer
  std::vector<TracedWrite> trace;
  std::map<std::string, double> kernelMs;  // in the quickest frame
  std::optional<Bitmap> picture;
};

struct JobResult {
  std::vector<Footage> footage;  // of each take that ran to its end
  // The job stops at the first take that has any.
  std::vector<Finding> findings;
  std::size_t failedTake = 0;
  std::map<std::uint64_t, std::string> addresses;  // under Oclgrind, where each buffer starts
};

}  // namespace ks
