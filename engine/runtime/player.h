// The one object that the window and every command drive. Give it Controls, then ask for frames.
// Its calls block until the device has finished, and belong to one thread.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "inputs/png_writer.h"
#include "runtime/developer.h"
#include "runtime/frame_report.h"
#include "runtime/simulation.h"
#include "runtime/source_loader.h"
#include "runtime/splatter.h"

namespace ks {

class Player {
 public:
  // Says whether newer controls are waiting, so that slow work may give up by throwing Superseded.
  using Impatience = std::function<bool()>;

  // Without a factory there is no window.
  explicit Player(
      PresenterFactory makePresenter = {}, Impatience superseded = [] { return false; });
  ~Player();

  // Does as little as the change needs. If it throws for bad input, the old scene plays on as it was.
  void apply(const Controls& controls);

  // Calls `notify` whenever a scene has compiled, before any of its kernels runs.
  void onCompiled(std::function<void(ComputeContext&)> notify) { onCompiled_ = std::move(notify); }

  // For the scenes that are compiled from now on.
  void watchPasses(Simulation::PassWatcher watcher) { watcher_ = std::move(watcher); }

  // A repeatable frame: a fixed dt, no cached pass reused, and `samples` samples (0: the scene's default).
  void renderFrame(int samples = 0);
  int samplesOfFrame(int asked) const;
  void setFixedDt(double dt) { fixedDt_ = dt; }
  // Moves time on by one fixed frame, drawing as little as possible.
  void skipFrame();
  // A frame for the window. `dt` is 0 while paused; a still picture gains a sample.
  void advance(double dt);
  // Whether advance() would change the picture.
  bool hasWork(bool paused) const;
  // Sends the last frame to the window now, if it was being held back to overlap with the next.
  void flush();

  // Keeps work done between frames out of the next frame's report.
  void discardTimeline();
  bool isSuperseded() const { return superseded_(); }

  // The picture as it stands, drawn again if need be.
  Bitmap readPicture();
  // The preset for a PNG of that picture.
  std::string presetText() const;
  // Refuses a name that is no buffer.
  const BufferLayout& layoutOf(const std::string& name) { return stage_->buffers.at(name).layout; }
  HostArray readBuffer(const std::string& name);
  void writeBuffer(const std::string& name, const HostArray& contents);
  // Lends a buffer to `work`, which may enqueue on compute().
  void withBuffer(const std::string& name, const std::function<void(const DeviceArray&)>& work);

  bool isReady() const { return stage_ && stage_->simulation; }
  const Configuration& configuration() const { return configuration_; }
  const Usage& usage() const { return stage_->simulation->scene().usage; }
  const std::vector<Diagnostic>& warnings() const { return stage_->simulation->scene().warnings; }
  Presenter& presenter() { return *stage_->presenter; }
  ComputeContext& compute() { return stage_->presenter->compute(); }

  // "points", "splat", or "" if the scene shows no points.
  const char* rendererName() const {
    return !configuration_.spec().points ? "" : configuration_.drawsPoints ? "points" : "splat";
  }
  std::uint32_t framesRun() const { return framesRun_; }
  // The fixed dt with which as many frames would reach the same time.
  double meanDt() const;
  int samplesTaken() const { return stage_->developer.samples(); }
  const FrameReport& lastFrame() const { return lastFrame_; }
  // The first element of each `show plot` buffer after the last frame.
  const std::vector<float>& plotValues() const { return plotValues_; }

 private:
  // All that lives on one device, in the order in which it must be built.
  struct Stage {
    explicit Stage(std::unique_ptr<Presenter> made) : presenter(std::move(made)) {}

    std::unique_ptr<Presenter> presenter;
    BufferSet buffers{*presenter};
    Developer developer{presenter->compute()};
    Splatter splatter{presenter->compute()};
    std::unique_ptr<Simulation> simulation;
  };

  void configure(const Controls& controls, const std::string& fallbackReason);
  std::unique_ptr<Stage> makeStage(const Controls& controls, const std::string& fallbackReason) const;
  void carryBuffersTo(Stage& next, const Configuration& configuration);
  void withFallback(const std::function<void()>& work);
  void restartAccumulation();

  void tick(double dt);
  void drawSample(Simulation::Selection selection, const Simulation::Onlooker& onlooker = {});
  void splatPoints();
  void present();
  void timeFrame(const std::function<void()>& work);
  const DeviceArray& screen() { return stage_->buffers.at(kScreen).current; }
  const DeviceArray& currentLight();
  PointCloud pointCloud();
  Look look() const;

  PresenterFactory makePresenter_;
  Impatience superseded_;
  std::function<void(ComputeContext&)> onCompiled_;
  Simulation::PassWatcher watcher_;
  SourceLoader sources_;
  Configuration configuration_;
  std::unique_ptr<Stage> stage_;

  Moment moment_;
  Pointer lastPointer_;
  double fixedDt_ = kFixedDt;
  double nextTime_ = 0;
  std::uint32_t framesRun_ = 0;
  FrameReport lastFrame_;
  std::vector<float> plotValues_;
};

}  // namespace ks
