// Runs a compiled scene's passes over its buffers. Call it inside Allocator::withVertexBuffers.
#pragma once

#include <functional>
#include <map>
#include <span>

#include "runtime/buffer_set.h"
#include "runtime/builtin_values.h"
#include "runtime/compiled_scene.h"

namespace ks {

// What a pass did in the last frame, for the profiler and for `bench`.
struct PassRecord {
  Shape group;
  double work = 0;  // in the unit of its `rate=`
};

// Lets a check follow the passes one by one. Both may be empty.
struct PassWatcher {
  std::function<void(const BoundPass&, BufferSet&)> before;
  std::function<void(const BoundPass&, const Shape& range, const Shape& group)> after;  // as declared
};

class Simulation {
 public:
  enum class Selection { Setup, Frame, PictureOnly };

  // Lets the window watch a `repeat ... live` loop. Both may be empty.
  struct PreviewHooks {
    std::function<bool()> wantsPreview;
    std::function<void()> showPreview;  // may throw Cancelled
  };

  Simulation(ComputeContext& compute, BufferSet& buffers, CompiledScene scene, PassWatcher watcher = {});

  const CompiledScene& scene() const { return scene_; }
  // One for each of scene().passes, since the last call.
  std::vector<PassRecord> takeRecords();

  void run(Selection selection, const Configuration& configuration, const FrameTime& frameTime,
           const PreviewHooks& preview = {});
  // One of scene().passes by itself, and its work-items.
  void runOnly(std::size_t pass, const Configuration& configuration, const FrameTime& frameTime);
  Shape rangeOf(std::size_t pass, const Configuration& configuration);
  // Makes each `cached` pass run again.
  void forgetCachedPasses();

 private:
  struct Run {
    Selection selection;
    const Configuration& configuration;
    FrameTime frameTime;
    const PreviewHooks& preview;
    bool inCachedLoop = false;
  };

  bool selects(const Step& step, const Run& run) const;
  void runSteps(std::span<const Step> steps, const Run& run);
  void runLoop(const Step& loop, std::span<const Step> afterwards, const Run& run);
  void runCachedLoop(const Step& loop, std::span<const Step> afterwards, const Run& run);
  void noteInputs(const Step& step, const Run& run, std::vector<std::vector<double>>& inputs);
  void runPass(std::size_t index, const Run& run);
  void launchKernel(std::size_t index, const std::vector<std::vector<double>>& values, const Run& run);
  Shape elementsOf(const BoundPass& pass, const Run& run);
  Shape rangeOf(const BoundPass& pass, const Run& run);

  std::vector<std::vector<double>> valuesOf(const BoundPass& pass, const Run& run);

  ComputeContext& compute_;
  BufferSet& buffers_;
  CompiledScene scene_;
  PassWatcher watcher_;
  std::vector<PassRecord> records_;
  std::map<std::size_t, std::vector<std::vector<double>>> cachedInputs_;  // by pass
  std::map<const Step*, std::vector<std::vector<double>>> cachedLoopInputs_;
};

}  // namespace ks
