// The one object that the window and every command drive. Give it Controls, then ask for frames.
// Its calls block until the device has finished, and belong to one thread.
#pragma once

#include <kernelscope/bitmap.h>
#include <kernelscope/controls.h>
#include <kernelscope/host_array.h>
#include <kernelscope/preset.h>

#include <functional>
#include <memory>
#include <stop_token>
#include <vector>

namespace ks {

class ComputeContext;
struct Backend;
struct BufferLayout;
struct Configuration;
struct Device;
struct DeviceArray;
struct FrameReport;
struct PassWatcher;
struct Snapshot;
struct Usage;

class Player {
 public:
  // With no window.
  Player();
  ~Player();

  // Does as little as the change needs. If it throws for bad input, the old scene plays on as it was.
  // Reading a slow source gives up, with an exception, once `stop` asks.
  void apply(const Controls& controls, const std::stop_token& stop = {});
  bool isReady() const;
  const std::vector<Diagnostic>& warnings() const;

  // A repeatable frame: a fixed dt, and `samples` samples (0: the scene's default). A still scene is drawn
  // anew, cached passes and all.
  void renderFrame(int samples = 0);
  // Moves time on by one fixed frame, drawing as little as possible.
  void skipFrame();
  void setFixedDt(double dt);
  std::uint32_t framesRun() const;

  // The picture as it stands, drawn again if need be.
  Bitmap readPicture(Alpha alpha = Alpha::Show);
  // Why that would throw a DeviceError, as for geometry where there is no OpenGL; or "". Buffers work all the
  // same.
  std::string whyNoPicture() const;
  // The preset for a PNG of that picture.
  Preset preset() const;
  // These refuse a name that is no buffer.
  HostArray readBuffer(const std::string& name);
  void writeBuffer(const std::string& name, const HostArray& contents);

  // ---- The rest is for Kernelscope itself, whose other headers define these types.

  explicit Player(std::function<Backend(const Device&)> makeBackend);
  // For the scenes that are compiled from now on.
  void watchPasses(PassWatcher watcher);

  // A frame for the window. `dt` is 0 while paused; a still picture gains a sample.
  void advance(double dt, const std::stop_token& stop = {});

  // Keeps work done between frames out of the next frame's report.
  void discardTimeline();

  Snapshot snapshot(bool withScreen = true);
  // Puts back the clock, and each buffer of the snapshot that still has its type and shape. `screen` is
  // resampled.
  void restore(const Snapshot& snapshot);

  const Configuration& configuration() const;
  const Usage& usage() const;
  const BufferLayout& layoutOf(const std::string& name) const;
  ComputeContext& compute();
  // Hands a buffer to `work`, which may enqueue on compute().
  void withBuffer(const std::string& name, const std::function<void(const DeviceArray&)>& work);

  int samplesOfFrame(int asked) const;
  int samplesTaken() const;
  // The fixed dt with which as many frames would reach the same time.
  double meanDt() const;
  const FrameReport& lastFrame() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ks
