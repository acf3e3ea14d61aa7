#include "viewer/session/player_host.h"

#include "runtime/presets.h"

namespace ks {
namespace {

bool isUsers(const Controls& controls) {
  return !controls.scene->file().embedded;
}

bool isSameRun(const Controls& one, const Controls& other) {
  return one.scene->name == other.scene->name && one.restarts == other.restarts && one.seed == other.seed;
}

// Code that runs at one size or count may crash at another.
bool differInExtents(const Controls& one, const Controls& other) {
  const auto settingOf = [](const Controls& controls, const std::string& name) {
    return controls.settings.contains(name) ? controls.settings.at(name) : "";
  };
  return one.size != other.size || std::ranges::any_of(one.scene->spec.params, [&](const ParamSpec& param) {
           return param.isWhole() && settingOf(one, param.name) != settingOf(other, param.name);
         });
}

}  // namespace

bool isSmallEnoughToKeep(const Configuration& configuration) {
  constexpr double kMostBytes = 512 << 20;
  double bytes = 0;
  for (const std::string& name : configuration.stateBuffers()) {
    const BufferLayout& layout = configuration.layouts.at(name);
    bytes += (layout.pingpong ? 2.0 : 1.0) * elementCount(layout.shape) * layout.type.bytes();
  }
  return bytes <= kMostBytes;
}

Preset PlayerStatus::preset() const {
  return presetOfPicture(*configuration, progress.framesRun, progress.samples, progress.meanDt);
}

bool differOnlyInPointer(const Controls& one, Controls other) {
  other.pointer = one.pointer;
  other.fit = one.fit;
  return one == other;
}

void PlayerHost::setInterruptions(std::stop_token cancel, std::function<bool()> abandons) {
  interruptions_ = {.cancel = std::move(cancel), .abandons = std::move(abandons)};
}

CallOptions PlayerHost::optionsFor(const Controls& controls) const {
  CallOptions options = interruptions_;
  options.kernelSeconds = isUsers(controls) ? options_.userSeconds : options_.shippedSeconds;
  return options;
}

void PlayerHost::expectEdits() {
  if (!isPlaying() || std::exchange(isWarm_, true)) return;
  if (!seat_->worker() && !trials_) trials_.emplace(WorkerOptions{.program = options_.program});
  (seat_->worker() ? *seat_->worker() : *trials_).warmUp(status_.configuration->controls.device);
}

// ---- Following the controls

void PlayerHost::apply(const Controls& controls, bool isFragile) {
  const Controls* playing = isPlaying() ? &status_.configuration->controls : nullptr;
  if (playing && *playing == controls) return;
  if (playing && playing->scene != controls.scene && isUsers(controls) && isSameRun(*playing, controls))
    takeCheckpoint();

  const bool keepsSeat =
      playing && playing->device == controls.device && playing->transport == controls.transport;
  const std::string copyReason = keepsSeat ? seat_->reason() : whyCopy(controls);
  if (copyReason.empty()) tryFirst(controls, isFragile);
  try {
    if (copyReason.empty() && seat_ && seat_->transport() == Transport::Shared)
      return applyOn(*seat_, controls);
    if (keepsSeat) return applyOn(*seat_, controls);
    moveTo(controls, copyReason);
  } catch (const SharingError& error) {
    if (controls.transport == TransportChoice::Shared)
      throw DeviceError(fmt::format("the 'shared' transport is not available: {}", error.what()));
    moveTo(controls, error.what());
  }
}

void PlayerHost::catchUp(const CatchUp& request) {
  status_.progress = call(request);
  if (!request.snapshot.empty() || !request.loads.empty())
    beginning_ = {status_.configuration->controls, request};
}

std::string PlayerHost::whyCopy(const Controls& controls) {
  if (controls.transport == TransportChoice::Copy) return "it was asked for";
  std::string refusal = surface_.whyNotOffered(allDevices().at(controls.device));
  if (!refusal.empty() && controls.transport == TransportChoice::Shared)
    throw DeviceError("the 'shared' transport is not available: " + refusal);
  return refusal;
}

void PlayerHost::applyOn(PlayerSeat& seat, const Controls& controls) {
  const bool isNew =
      !status_.configuration || !differOnlyInPointer(status_.configuration->controls, controls);
  ApplyControls::Reply reply;
  try {
    reply = callOn(seat, ApplyControls{controls}, controls);
  } catch (const std::exception&) {
    // The Player may have given up the old scene, as when memory runs out. It does nothing if it has not.
    if (&seat == seat_.get() && isPlaying()) {
      isApplied_ = false;
      const Controls& old = status_.configuration->controls;
      status_.progress =
          seat.call(ApplyControls{old}, {.kernelSeconds = optionsFor(old).kernelSeconds}).progress;
      isApplied_ = true;
    }
    throw;
  }
  reply.configuration.controls = controls;
  status_ = {std::make_shared<const Configuration>(std::move(reply.configuration)),
             std::move(reply.usage),
             std::move(reply.warnings),
             seat.transport(),
             seat.reason(),
             reply.progress};
  isApplied_ = true;
  if (isNew) soundFrames_ = 0;
}

// To a new seat, with the simulation as it stands; or else as the checkpoint has it, or as it began.
void PlayerHost::moveTo(const Controls& controls, const std::string& copyReason) {
  auto next = copyReason.empty() ? std::make_unique<PlayerSeat>(surface_)
                                 : std::make_unique<PlayerSeat>(surface_, options_.program, copyReason);
  isWarm_ = false;
  if (isPlaying()) {
    std::optional<RestoreSnapshot> state;
    if (isSameRun(status_.configuration->controls, controls)) state = {call(TakeSnapshot{})};
    applyOn(*next, controls);  // the old seat stays if this refuses
    seat_ = std::move(next);
    if (state) status_.progress = call(*state);
    return;
  }
  seat_ = std::move(next);
  isApplied_ = false;
  const auto goBackTo = [&](Controls earlier, const auto& request) {
    earlier.device = controls.device;
    earlier.transport = controls.transport;
    applyOn(*seat_, earlier);
    status_.progress = call(request);
  };
  if (checkpoint_ && isSameRun(checkpoint_->controls, controls))
    goBackTo(checkpoint_->controls, checkpoint_->state);
  else if (beginning_ && isSameRun(beginning_->controls, controls))
    goBackTo(beginning_->controls, beginning_->request);
  applyOn(*seat_, controls);
}

void PlayerHost::tryFirst(const Controls& controls, bool isFragile) {
  if (!options_.recovers || !isUsers(controls)) return;
  if (isPlaying()) {
    const Controls& playing = status_.configuration->controls;
    if (playing.scene == controls.scene && playing.device == controls.device &&
        !(isFragile && differInExtents(playing, controls)))
      return;
  }
  if (!trials_ || trials_->hasEnded()) trials_.emplace(WorkerOptions{.program = options_.program});
  try {
    trials_->call(TryControls{controls}, optionsFor(controls));
  } catch (const WorkerFailure& failure) {
    throw InputError({failure.diagnosticIn(*controls.scene)});
  }
}

// ---- Frames

FrameReport PlayerHost::draw(const DrawFrame& request) {
  DrawFrame::Reply reply;
  try {
    reply = call(request);
  } catch (const SharingError& error) {
    const Controls controls = status_.configuration->controls;
    if (controls.transport == TransportChoice::Shared)
      throw SharingError(
          fmt::format("the 'shared' transport failed: {}; use --transport copy", error.what()));
    moveTo(controls, error.what());
    // The frame's passes have moved the simulation on already, so only its picture is drawn again.
    reply = call(DrawFrame{});
  }
  status_.progress = reply.progress;
  std::ranges::move(seat_->takeUploadSpans(), std::back_inserter(reply.report.spans));
  noteSoundFrame();
  return std::move(reply.report);
}

void PlayerHost::flush(FrameReport& report) {
  call(FlushFrame{});
  std::ranges::move(seat_->takeUploadSpans(), std::back_inserter(report.spans));
}

// ---- Recovery

void PlayerHost::noteSoundFrame() {
  constexpr int kFramesToTrust = 3;
  const Configuration& configuration = *status_.configuration;
  const bool isFinished = !status_.usage.hasWork(configuration.spec(), status_.progress.samples, false);
  if (++soundFrames_ < kFramesToTrust && !isFinished) return;
  good_ = configuration.controls;
  if ((isUsers(*good_) || options_.savesState) && nowMs() >= nextCheckpointMs_) takeCheckpoint();
}

void PlayerHost::takeCheckpoint() {
  constexpr double kShareOfTime = 0.02;
  constexpr double kShortestIntervalMs = 500;
  const Controls controls = status_.configuration->controls;
  const bool hasState = status_.usage.moves || status_.usage.takesPointer();
  if (!options_.recovers || !seat_->worker() || !hasState || !good_ || good_->scene != controls.scene ||
      !isSmallEnoughToKeep(*status_.configuration))
    return;
  const Stopwatch taking;
  checkpoint_ = {controls, {call(TakeSnapshot{.withScreen = false})}};
  nextCheckpointMs_ = nowMs() + std::max(kShortestIntervalMs, taking.elapsedMs() / kShareOfTime);
}

void PlayerHost::dropIfEnded() {
  if (seat_ && seat_->worker() && seat_->worker()->hasEnded()) isApplied_ = false;
}

PlayerHost::Recovery PlayerHost::recover() {
  constexpr double kKilledAgainMs = 5000;
  try {
    if (!failure_) call(FlushFrame{});  // it died while idle, and this finds out how
  } catch (const WorkerFailure&) {
  }
  const Death death = std::exchange(failure_, std::nullopt).value();
  seat_.reset();
  Recovery recovery{death.failure.diagnosticIn(*death.controls.scene), death.controls,
                    Recovery::Outcome::Halted};

  // One that is killed again at once is short of memory, which is its controls' fault.
  const bool wasKilled = death.failure.details.cause == WorkerFailure::Cause::Killed;
  const bool isInnocent = wasKilled && !(sinceKilled_ && sinceKilled_->elapsedMs() < kKilledAgainMs);
  if (wasKilled) sinceKilled_.emplace();
  if (!isInnocent && !good_) return recovery;
  const Controls next = isInnocent ? death.controls : *good_;
  try {
    interruptions_.cancel = {};
    apply(next);
  } catch (const std::exception&) {
    failure_.reset();
    seat_.reset();
    good_.reset();
    checkpoint_.reset();
    beginning_.reset();
    return recovery;
  }
  if (isInnocent) recovery.outcome = Recovery::Outcome::Resumed;
  if (!differOnlyInPointer(next, death.controls)) recovery.outcome = Recovery::Outcome::TakenBack;
  return recovery;
}

}  // namespace ks
