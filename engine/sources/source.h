// A source fills buffers from the host, as in `buffer uchar4 photo[] from=picture(file)`.
// To add one, add engine/sources/NAME.cpp and define `SourceKind ks::sources::NAME()` in it.
#pragma once

#include <kernelscope/bitmap.h>
#include <kernelscope/host_array.h>

#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "scene/scene_spec.h"

namespace ks {

struct SourceRequest {
  const SourceCall& call;
  std::vector<const BufferSpec*> buffers;  // all that have this same `from=`, in line order
  std::vector<Value> arguments;
  const Settings& settings;  // what the user has set, as opposed to defaults
  const View& view;
  Size canvas;
  bool onCpu = false;
  std::stop_token stop;
  bool wantsSmallSample = false;  // a check is running: what stands in for a file should fit the canvas
  OwnTypes types;

  std::optional<Size> sampleSize() const { return wantsSmallSample ? std::optional(canvas) : std::nullopt; }
  // Checks the number of arguments. `usage` is such as "picture(FILE)".
  void requireArguments(std::size_t count, std::string_view usage) const;
};

// Slow work that a source did, for the profiler.
struct SourceTiming {
  std::string name;
  double startMs = 0;  // on the clock of nowMs()
  double endMs = 0;
};

struct SourceResult {
  // By buffer name. A buffer with no array is zeroed, and is empty if it was declared with [].
  // An array that is the same object as last time is not sent to the device again.
  std::map<std::string, std::shared_ptr<const HostArray>> arrays;
  // Values that the file gives. The user's own settings win.
  Settings parameters;
  std::vector<SourceTiming> timings;
};

// Called again whenever an argument changes. The object lives as long as the scene is open.
using Source = std::function<SourceResult(const SourceRequest&)>;

struct SourceKind {
  std::string name;
  Source load;
  bool followsView = false;  // also called when the view or the picture's size changes
};

SourceKind findSource(const SourceCall& call);

namespace sources {
#define KS_ENTRY(name) SourceKind name();
#include "sources.inc"
#undef KS_ENTRY
}  // namespace sources

}  // namespace ks
