#include <algorithm>

#include "base/task.h"
#include "opencl/device_observer.h"
#include "runtime/player_state.h"
#include "runtime/presets.h"

namespace ks {
namespace {

using Selection = Simulation::Selection;

constexpr int kHeadlessSamples = 4;
constexpr double kPreviewEveryMs = 14;

}  // namespace

Player::Player() : state_(std::make_unique<State>()) {}

Player::Player(std::function<Backend(const Device&)> makeBackend) : Player() {
  state_->makeBackend = std::move(makeBackend);
}

Player::~Player() = default;

// ---- Frames

void Player::renderFrame(int samples) {
  State& state = *state_;
  samples = samplesOfFrame(samples);
  state.timeFrame([&] {
    state.clock.tick(state.fixedDt);
    state.device->renderer.restartSamples();
    // A still scene would otherwise have nothing to time.
    if (!usage().moves || configuration().spec().samples > 0) state.device->simulation->forgetCachedPasses();
    for (int i = 0; i < samples; ++i) state.drawSample(i == 0 ? Selection::Frame : Selection::PictureOnly);
    state.device->renderer.present(state.frame());
  });
}

void Player::skipFrame() {
  State& state = *state_;
  state.clock.tick(state.fixedDt);
  const bool hasState = usage().moves && configuration().spec().samples == 0;
  if (!hasState) return;
  state.timeFrame([&] {
    state.device->renderer.restartSamples();
    state.withVertexBuffers(
        [&] { state.device->simulation->run(Selection::Frame, state.configuration, state.frameTime()); });
    state.clock.pointerBefore = state.configuration.controls.pointer;
  });
}

void Player::advance(double dt, const std::stop_token& stop) {
  State& state = *state_;
  FrameRenderer& renderer = state.device->renderer;
  Stopwatch sincePreview;
  const auto wantsPreview = [&] {
    return configuration().vertexBuffers().empty() && sincePreview.elapsedMs() > kPreviewEveryMs;
  };
  const auto showPreview = [&] {
    // Later samples only refine a picture that is already on show.
    if (renderer.samples() == 0) renderer.present(state.frame());
    sincePreview = {};
    DeviceObserver::current().frameBegins();  // a loop that shows its progress is not stuck
    if (stop.stop_requested()) throw Cancelled();
  };

  state.timeFrame([&] {
    // Even in a pause, geometry takes one frame to be there at all.
    const bool needsFirstFrame = framesRun() == 0 && (!usage().moves || configuration().showsGeometry());
    const bool timePasses = needsFirstFrame || (usage().moves && dt > 0);
    if (timePasses) {
      state.clock.tick(dt);
      renderer.restartSamples();
    }
    try {
      state.drawSample(timePasses || !usage().moves ? Selection::Frame : Selection::PictureOnly,
                       {wantsPreview, showPreview});
    } catch (const Cancelled&) {
      return renderer.restartSamples();
    }
    renderer.present(state.frame());
  });
}

void Player::discardTimeline() {
  state_->discardTimeline();
}

FrameTime Player::State::frameTime() const {
  return frameTimeOf(clock);
}

void Player::State::drawSample(Selection selection, const Simulation::PreviewHooks& preview) {
  FrameContext context = frame();
  FrameTime& now = context.time;
  now.sample = device->renderer.samples();
  if (selection == Selection::PictureOnly) now.dt = 0;
  clock.pointerBefore = configuration.controls.pointer;
  device->renderer.addSample(context, [&] {
    device->simulation->run(selection, configuration, now, preview);
    lastFrame.plotValues.clear();
    for (const PlotSpec& plot : configuration.spec().plots) {
      const HostArray first = compute().read(device->buffers.at(plot.buffer).current, 0, 1);
      lastFrame.plotValues.push_back(first.bytes.empty() ? 0 : first.as<float>()[0]);
    }
  });
}

void Player::State::timeFrame(const std::function<void()>& work) {
  DeviceObserver::current().frameBegins();
  lastFrame = {.startMs = nowMs(), .sourceSpans = sources.takeSpans()};
  try {
    work();
  } catch (const SharingError&) {
    compute().finish();  // throws if it is the whole device that has failed, which copying would not mend
    throw;
  } catch (const cl::Error&) {
    rethrowExplained(configuration);
  }
  compute().finish();
  lastFrame.wallMs = nowMs() - lastFrame.startMs;
  lastFrame.spans = compute().timeline().collect();
  const std::vector<PassRecord> records = device->simulation->takeRecords();
  for (std::size_t i = 0; i < records.size(); ++i) {
    const BoundPass& pass = device->simulation->scene().passes[i];
    if (!pass.suitsDevice || pass.spec.phase != Phase::Run) continue;
    lastFrame.kernels.push_back({pass.spec.kernel, records[i].group, pass.kernel.localBytes,
                                 pass.kernel.privateBytes, pass.spec.rate ? pass.spec.rate->unit : "",
                                 records[i].work});
  }
}

void Player::State::discardTimeline() const {
  compute().finish();
  compute().timeline().collect();
  device->simulation->takeRecords();
}

// ---- Buffers

Bitmap Player::readPicture(Alpha alpha) {
  return state_->device->renderer.readPicture(state_->frame(), alpha);
}

std::string Player::whyNoPicture() const {
  return state_->device->renderer.geometry().obstacle(configuration());
}

void Player::withBuffer(const std::string& name, const std::function<void(const DeviceArray&)>& work) {
  DeviceState& device = *state_->device;
  const DeviceArray& array =
      name == kScreen ? device.renderer.light(state_->frame()) : device.buffers.at(name).current;
  state_->withVertexBuffers([&] { work(array); });
}

HostArray Player::readBuffer(const std::string& name) {
  HostArray contents;
  withBuffer(name, [&](const DeviceArray& array) { contents = compute().read(array); });
  return contents;
}

void Player::writeBuffer(const std::string& name, const HostArray& contents) {
  SceneBuffer& buffer = state_->device->buffers.at(name);
  if (contents.bytes.size() != buffer.current.bytes())
    reject({}, "'{}' holds {} bytes, not {}", name, buffer.current.bytes(), contents.bytes.size());
  state_->withVertexBuffers([&] { compute().write(buffer.current, contents); });
  state_->device->buffers.noteWritten(buffer);
  state_->device->renderer.restartSamples();
}

Snapshot Player::snapshot(bool withScreen) {
  Snapshot taken{state_->clock, state_->device->buffers.save(configuration().stateBuffers())};
  // Geometry is drawn anew each time, and must not become part of what it is drawn over.
  if (withScreen && configuration().showsGeometry())
    taken.buffers.merge(state_->device->buffers.save({kScreen}));
  else if (withScreen)
    taken.buffers[kScreen].push_back(readBuffer(kScreen));
  return taken;
}

void Player::restore(const Snapshot& snapshot) {
  const auto& layouts = configuration().layouts;
  for (const auto& [name, halves] : snapshot.buffers) {
    const BufferLayout saved{halves.front().type, halves.front().shape, halves.size() > 1};
    if (name == kScreen || (layouts.contains(name) && layouts.at(name) == saved))
      state_->device->buffers.restore(name, halves);
  }
  state_->clock = snapshot.clock;
  state_->device->renderer.restartSamples();
  discardTimeline();
}

// ---- How things stand

void Player::setFixedDt(double dt) {
  state_->fixedDt = dt;
}

void Player::watchPasses(PassWatcher watcher) {
  state_->watcher = std::move(watcher);
}

bool Player::isReady() const {
  return state_->isReady();
}

const std::vector<Diagnostic>& Player::warnings() const {
  return state_->device->simulation->scene().warnings;
}

const Configuration& Player::configuration() const {
  return state_->configuration;
}

const Usage& Player::usage() const {
  return state_->usage();
}

const BufferLayout& Player::layoutOf(const std::string& name) const {
  return state_->device->buffers.at(name).layout;
}

ComputeContext& Player::compute() {
  return state_->compute();
}

std::uint32_t Player::framesRun() const {
  return state_->clock.framesRun;
}

double Player::meanDt() const {
  return state_->clock.meanDt(state_->fixedDt);
}

int Player::samplesTaken() const {
  return state_->device->renderer.samples();
}

int Player::samplesOfFrame(int asked) const {
  const int declared = configuration().spec().samples;
  return asked > 0 && declared > 0 ? asked : std::clamp(declared, 1, kHeadlessSamples);
}

const FrameReport& Player::lastFrame() const {
  return state_->lastFrame;
}

Preset Player::preset() const {
  return presetOfPicture(configuration(), framesRun(), samplesTaken(), meanDt());
}

}  // namespace ks
