// The half of Player that follows the controls.
#include "opencl/device_observer.h"
#include "opencl/driver_error.h"
#include "runtime/device_fit.h"
#include "runtime/player_state.h"

namespace ks {
namespace {

bool choosePoints(const Configuration& configuration, DeviceState& device, bool hasBackground) {
  const Transport transport = device.backend.display->transport();
  const auto& points = configuration.spec().points;
  const Renderer renderer = configuration.controls.renderer;
  if (!points || renderer == Renderer::Splat) return false;
  if (renderer == Renderer::Auto)
    return transport == Transport::Shared && !hasBackground && device.renderer.pointsAreFaster(configuration);
  if (transport == Transport::None)
    throw DeviceError("the 'points' renderer draws with OpenGL, so it needs a window; use --renderer splat");
  if (hasBackground)
    reject(points->location,
           "the 'points' renderer cannot draw over 'screen', go with geometry or average samples; use the "
           "'splat' renderer");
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

}  // namespace

void rethrowExplained(const Configuration& configuration) {
  try {
    throw;
  } catch (const cl::Error& error) {
    if (!meansDeviceMemoryIsShort(error)) throw;
    throw std::runtime_error(
        explainShortage(configuration, allDevices().at(configuration.controls.device), error));
  }
}

void Player::apply(const Controls& controls, const std::stop_token& stop) {
  if (!isReady() || controls != configuration().controls) state_->configure(controls, stop);
}

std::unique_ptr<DeviceState> Player::State::openDevice(const Controls& controls) const {
  const Device& chosen = allDevices().at(controls.device);
  if (!makeBackend && controls.transport == TransportChoice::Shared)
    throw DeviceError("the 'shared' transport needs a window; without one there is no OpenGL to share with");
  try {
    return std::make_unique<DeviceState>(makeBackend ? makeBackend(chosen) : Backend(chosen));
  } catch (const cl::Error& error) {
    throw DeviceError(
        fmt::format("cannot use {}: {}; try another with --device", chosen.name, describeCall(error)));
  }
}

void Player::State::configure(const Controls& controls, const std::stop_token& stop) {
  // First all that can refuse the controls, while the old scene is still whole.
  const Device& chosen = allDevices().at(controls.device);
  if (const std::string lack = missingFeature(controls.scene->spec, chosen); !lack.empty())
    reject({controls.scene->file().path}, "the scene cannot run on {}: {}", chosen.name, lack);

  // A lost device is tried again only on request: a scene that resets the GPU must not do so over and over.
  const bool wasLost = isReady() && asksForNewStart(configuration.controls, controls) && isLost(compute());
  const bool moving = !isReady() || wasLost || configuration.controls.device != controls.device;
  std::unique_ptr<DeviceState> opened = moving ? openDevice(controls) : nullptr;
  DeviceState& target = moving ? *opened : *device;
  Configuration next =
      sources.configure(controls, traitsOf(chosen), stop,
                        std::bind_front(measureBufferTypes, std::ref(*target.backend.compute)));
  requireMemory(next, chosen);
  const Transport transport = target.backend.display->transport();

  const auto compare = [&] {
    return isReady() && !wasLost ? whatChanged(configuration, next, usage()) : Change{true, true, true, true};
  };
  std::optional<CompiledScene> compiled;
  if (compare().recompile) compiled.emplace(*target.backend.compute, next);
  const bool hasBackground = (compiled ? compiled->usage : usage()).written.contains(kScreen) ||
                             next.spec().samples > 0 || next.showsGeometry();
  next.drawsPoints = choosePoints(next, target, hasBackground);
  target.renderer.geometry().prepare(next);
  Change change = compare();
  if (moving && !change.rerunSetup) change.carried.merge(unchangedBuffers(configuration, next));

  // From here on the old scene is given up; after a failure, the next apply() starts from nothing.
  try {
    const SavedBuffers carried =
        change.carried.empty() ? SavedBuffers() : device->buffers.save(change.carried);
    const DeviceArray oldScreen = change.carriesScreen && !moving ? device->renderer.screen() : DeviceArray();
    if (moving || change.reallocate) target.buffers.conformTo(next);
    if (compiled)
      target.simulation = std::make_unique<Simulation>(*target.backend.compute, target.buffers,
                                                       std::move(*compiled), watcher);
    if (moving) device = std::move(opened);
    configuration = next;

    // With no window there is no stroke in progress, and a second start must be as the first.
    if (change.rerunSetup && carried.empty())
      clock = {.pointerBefore = transport == Transport::None ? Pointer{} : clock.pointerBefore};
    if (change.rerunSetup) {
      DeviceObserver::current().frameBegins();
      withVertexBuffers([&] {
        device->buffers.resetAll();
        device->simulation->run(Simulation::Selection::Setup, configuration, {});
      });
      device->renderer.restartSamples();
    }
    for (const auto& [name, halves] : carried) device->buffers.restore(name, halves);
    if (oldScreen.storage) device->renderer.stretchScreen(oldScreen);
    if (!change.rerunSetup && (moving || change.restartAccumulation)) restartAccumulation();
    if (moving || change.reallocate || change.rerunSetup) discardTimeline();
  } catch (...) {
    if (!opened) device.reset();
    rethrowExplained(next);
  }
}

void Player::State::restartAccumulation() const {
  device->renderer.restartSamples();
  for (const BufferSpec& buffer : configuration.spec().buffers) {
    if (buffer.clear == Clear::OnChange) withVertexBuffers([&] { device->buffers.zero(buffer.name); });
  }
}

}  // namespace ks
