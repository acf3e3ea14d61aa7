// The half of Player that follows the controls. player.cpp draws the frames.
#include "runtime/player.h"

#include "compute/driver_error.h"
#include "runtime/device_fit.h"

namespace ks {
namespace {

constexpr std::int64_t kMostAutomaticPoints = 1 << 20;

bool choosePoints(const Configuration& configuration, Transport transport, bool hasBackground) {
  const auto& points = configuration.spec().points;
  const Renderer renderer = configuration.controls.renderer;
  if (!points || renderer == Renderer::Splat) return false;
  if (renderer == Renderer::Auto) {
    return transport == Transport::Shared && !hasBackground &&
           elementCount(configuration.layouts.at(points->positions).shape) <= kMostAutomaticPoints;
  }
  if (transport == Transport::None)
    throw DeviceError("the 'points' renderer draws with OpenGL, so it needs a window; use --renderer splat");
  if (hasBackground)
    reject(points->location,
           "the 'points' renderer cannot draw over 'screen' or average samples; use the 'splat' renderer");
  return true;
}

// Once a driver has reset the device, every call in the old context fails.
bool isLost(const ComputeContext& compute) {
  return clFinish(compute.queue()()) != CL_SUCCESS;
}

bool asksForNewStart(const Controls& before, const Controls& after) {
  return before.restarts != after.restarts || before.scene != after.scene || before.device != after.device ||
         before.transport != after.transport;
}

// Call it while handling an exception.
[[noreturn]] void rethrowExplained(const Configuration& configuration) {
  try {
    throw;
  } catch (const cl::Error& error) {
    if (!meansDeviceMemoryIsShort(error)) throw;
    throw std::runtime_error(
        explainShortage(configuration, allDevices().at(configuration.controls.device), error));
  }
}

}  // namespace

Player::Player(PresenterFactory makePresenter, Impatience superseded)
    : makePresenter_(std::move(makePresenter)), superseded_(std::move(superseded)) {}

Player::~Player() = default;

void Player::apply(const Controls& controls) {
  if (isReady() && controls == configuration_.controls) return;
  try {
    configure(controls, "");
  } catch (const SharingError& error) {
    if (controls.transport != TransportChoice::Auto) throw;
    configure(controls, error.what());
  }
}

void Player::withFallback(const std::function<void()>& work) {
  try {
    work();
  } catch (const SharingError& error) {
    compute().finish();  // throws if it is the whole device that has failed, which copying would not mend
    if (configuration_.controls.transport != TransportChoice::Auto)
      throw SharingError(
          fmt::format("the 'shared' transport failed: {}; use --transport copy", error.what()));
    configure(Controls(configuration_.controls), error.what());
    // The frame's passes have moved the simulation on already, so only its picture is drawn again.
    drawSample(Simulation::Selection::PictureOnly);
    present();
  } catch (const cl::Error&) {
    rethrowExplained(configuration_);
  }
}

std::unique_ptr<Player::Stage> Player::makeStage(const Controls& controls,
                                                 const std::string& fallbackReason) const {
  const Device& device = allDevices().at(controls.device);
  if (!makePresenter_ && controls.transport == TransportChoice::Shared)
    throw DeviceError("the 'shared' transport needs a window; without one there is no OpenGL to share with");
  try {
    return std::make_unique<Stage>(makePresenter_ ? makePresenter_(device, controls.transport, fallbackReason)
                                                  : std::make_unique<Presenter>(device));
  } catch (const cl::Error& error) {
    throw DeviceError(
        fmt::format("cannot use {}: {}; try another with --device", device.name, describeCall(error)));
  }
}

void Player::configure(const Controls& controls, const std::string& fallbackReason) {
  // First all that can refuse the controls, while the old scene is still whole.
  const Device& device = allDevices().at(controls.device);
  if (const std::string lack = missingFeature(controls.scene->spec, device); !lack.empty()) {
    reject({controls.scene->file().path}, "the scene cannot run on {}: {}", device.name, lack);
  }
  Configuration next = sources_.configure(controls, device.isCpu() || controls.modestDefaults, superseded_);
  requireMemory(next, device);

  const Controls& old = configuration_.controls;
  // A lost device is tried again only on request: a scene that resets the GPU must not do so over and over.
  const bool wasLost = isReady() && asksForNewStart(old, controls) && isLost(compute());
  const bool moving = !isReady() || wasLost || old.device != controls.device ||
                      old.transport != controls.transport || !fallbackReason.empty();
  std::unique_ptr<Stage> newStage = moving ? makeStage(controls, fallbackReason) : nullptr;
  Stage& stage = moving ? *newStage : *stage_;
  const auto compare = [&] {
    return isReady() ? whatChanged(configuration_, next, usage()) : Change{true, true, true, true};
  };

  std::optional<CompiledScene> compiled;
  if (moving || compare().recompile) compiled.emplace(stage.presenter->compute(), next);
  if (compiled && onCompiled_) onCompiled_(stage.presenter->compute());
  const bool hasBackground =
      (compiled ? compiled->usage : usage()).written.contains(kScreen) || next.spec().samples > 0;
  next.drawsPoints = choosePoints(next, stage.presenter->transport(), hasBackground);
  Change change = compare();
  change.rerunSetup |= wasLost;  // its buffers went with it

  // From here on the old scene is given up; after a failure, the next apply() starts from nothing.
  try {
    if (moving || change.reallocate) stage.buffers.conformTo(next);
    if (moving && !change.rerunSetup) carryBuffersTo(stage, next);
    if (compiled)
      stage.simulation = std::make_unique<Simulation>(stage.presenter->compute(), stage.buffers,
                                                      std::move(*compiled), watcher_);
    if (moving) stage_ = std::move(newStage);
    configuration_ = next;

    if (moving || change.restartAccumulation) restartAccumulation();
    if (change.rerunSetup) {
      moment_ = {};
      nextTime_ = 0;
      framesRun_ = 0;
      // With no window there is no stroke in progress, and a second start must be as the first.
      if (presenter().transport() == Transport::None) lastPointer_ = {};
      presenter().withVertexBuffers([&] {
        stage_->buffers.resetAll();
        stage_->simulation->run(Simulation::Selection::Setup, configuration_, moment_);
      });
    }
    if (moving || change.reallocate || change.rerunSetup) discardTimeline();
  } catch (...) {
    if (!newStage) stage_.reset();
    rethrowExplained(next);
  }
}

void Player::carryBuffersTo(Stage& next, const Configuration& configuration) {
  for (const auto& [name, layout] : configuration.layouts) {
    const auto old = stage_->buffers.all().find(name);
    SceneBuffer& target = next.buffers.at(name);
    if (old == stage_->buffers.all().end() || old->second.layout != layout ||
        old->second.source != target.source)
      continue;
    HostArray contents;
    presenter().withVertexBuffers([&] { contents = compute().read(old->second.current); });
    next.presenter->withVertexBuffers([&] { next.presenter->compute().write(target.current, contents); });
  }
}

void Player::restartAccumulation() {
  stage_->developer.restart();
  for (const BufferSpec& buffer : configuration_.spec().buffers) {
    if (buffer.clear == Clear::OnChange)
      presenter().withVertexBuffers([&] { stage_->buffers.zero(buffer.name); });
  }
}

}  // namespace ks
