// The engine's own passes, as in `run std.sort(keys=cell, values=order)`.
// To add some, add engine/runtime/std_passes/NAME.cpp and define `ks::std_passes::NAME()` in it.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "opencl/compute_context.h"
#include "runtime/configuration.h"

namespace ks {

struct StdCall {
  ComputeContext& compute;
  const Configuration& configuration;
  const PassSpec& pass;  // its `kernel` labels launches, and its `location` is where to blame
  // By slot. An optional slot that the scene left out is absent.
  std::map<std::string, DeviceArray> buffers;
  std::map<std::string, double> numbers;
};

// Enqueues the work. Each line of a scene has its own copy, so a mutable lambda can keep scratch memory.
using StdPass = std::function<void(const StdCall&)>;

struct StdSlot {
  enum class Kind { Reads, Writes, Number };
  std::string name;
  Kind kind = Kind::Reads;
  bool optional = false;
};

struct StdPassKind {
  std::string name;  // with its "std."
  std::vector<StdSlot> slots;
  StdPass run;
};

namespace std_passes {
#define KS_ENTRY(name) std::vector<StdPassKind> name();
#include "std_passes.inc"
#undef KS_ENTRY
}  // namespace std_passes

inline std::vector<StdPassKind> allStdPasses() {
  std::vector<StdPassKind> all;
#define KS_ENTRY(name) \
  for (StdPassKind & kind : std_passes::name()) all.push_back(std::move(kind));
#include "std_passes.inc"
#undef KS_ENTRY
  return all;
}

}  // namespace ks
