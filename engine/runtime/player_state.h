// What a Player holds. player_apply.cpp follows the controls, and player.cpp steps.
#pragma once

#include <kernelscope/player.h>

#include "runtime/frame_renderer.h"
#include "runtime/frame_report.h"
#include "runtime/simulation.h"
#include "runtime/snapshot.h"
#include "runtime/source_loader.h"

namespace ks {

// All that lives on one device, in the order in which it must be built.
struct DeviceState {
  explicit DeviceState(Backend made) : backend(std::move(made)) {}

  Backend backend;
  BufferSet buffers{*backend.allocator};
  FrameRenderer renderer{backend, buffers};
  std::unique_ptr<Simulation> simulation;
};

struct Player::State {
  std::function<Backend(const Device&)> makeBackend;  // empty with no window
  PassWatcher watcher;
  SourceLoader sources;
  Configuration configuration;
  std::unique_ptr<DeviceState> device;
  Clock clock;
  double fixedDt = kFixedDt;
  FrameReport lastFrame;

  bool isReady() const { return device && device->simulation; }
  ComputeContext& compute() const { return *device->backend.compute; }
  const Usage& usage() const { return device->simulation->scene().usage; }
  FrameContext frame() const { return {configuration, usage().written.contains(kScreen), frameTime()}; }
  void withVertexBuffers(const std::function<void()>& work) const {
    device->backend.allocator->withVertexBuffers(work);
  }

  void configure(const Controls& controls, const std::stop_token& stop);
  std::unique_ptr<DeviceState> openDevice(const Controls& controls) const;
  void restartAccumulation() const;

  FrameTime frameTime() const;
  void drawSample(Simulation::Selection selection, const Simulation::PreviewHooks& preview = {});
  void timeFrame(const std::function<void()>& work);
  void discardTimeline() const;
};

// Call it while handling an exception. It puts a shortage of memory in the scene's terms.
[[noreturn]] void rethrowExplained(const Configuration& configuration);

}  // namespace ks
