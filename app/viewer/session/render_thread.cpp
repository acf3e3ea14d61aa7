#include "viewer/session/render_thread.h"

#include <kernelscope/npy.h>

#include "base/task.h"
#include "base/text.h"

namespace ks {
namespace {

// After a stall the simulation slows down instead of leaping.
constexpr double kLongestDt = 1.0 / 20;
// Past this, holding a frame back to overlap its copy would be felt as lag.
constexpr double kLongestOverlappedMs = 25;

struct AttachedSurface {
  explicit AttachedSurface(Surface& attached) : surface(attached) { surface.attach(); }
  ~AttachedSurface() { surface.detach(); }
  Surface& surface;
};

bool asksForTheSame(const RenderRequest& one, RenderRequest other) {
  other.controls.pointer = one.controls.pointer;
  return one == other;
}

}  // namespace

RenderThread::RenderThread(Surface& surface, HostOptions options, RunPlan plan, RenderRequest first)
    : surface_(surface),
      options_(std::move(options)),
      plan_(std::move(plan)),
      wanted_(first),
      current_(std::move(first)),
      origin_(plan_),
      fitter_(plan_.fit),
      recorder_(plan_.dt),
      meter_(!plan_.trace.empty()),
      ended_(std::async(std::launch::async, &RenderThread::run, this)) {}

void RenderThread::stopAndWait() {
  stop();
  if (ended_.valid()) ended_.wait();
}

// ---- For the window

void RenderThread::submit(const RenderRequest& request) {
  const std::lock_guard lock(mutex_);
  if (request == wanted_) return;
  const Controls& before = wanted_.controls;
  if (!isCounted() && !differOnlyInPointer(before, request.controls)) superseded_.request_stop();
  if (before.restarts != request.controls.restarts && !sinceUnwanted_) sinceUnwanted_.emplace();
  wanted_ = request;
  busy_ = true;
  wake_.notify_one();
}

void RenderThread::pictureTaken() {
  const std::lock_guard lock(mutex_);
  wake_.notify_one();
}

RenderNews RenderThread::takeNews() {
  const std::lock_guard lock(mutex_);
  return std::exchange(news_, {});
}

void RenderThread::enqueue(Errand errand) {
  const std::lock_guard lock(mutex_);
  errands_.push_back(std::move(errand));
  busy_ = true;
  wake_.notify_one();
}

void RenderThread::perform(const std::function<std::string(PlayerHost&)>& work) {
  ++savesPending_;
  enqueue([this, work](PlayerHost& host) {
    try {
      notify({work(host)});
    } catch (const std::exception& error) {
      notify(noticeOf(error));
    }
    --savesPending_;
  });
}

// Frames that kept the time of the clock on the wall cannot be run again, and set no pace for the next.
Preset RenderThread::presetOfSnapshot(PlayerStatus status) const {
  status.progress.meanDt = plan_.dt;
  Preset preset = presetOf(status);
  if (!isCounted()) preset.frames.reset();
  return preset;
}

void RenderThread::stop() {
  const std::lock_guard lock(mutex_);
  stopping_ = true;
  if (!isCounted()) superseded_.request_stop();
  wake_.notify_one();
}

bool RenderThread::hasEnded(double waitSeconds) const {
  return ended_.wait_for(std::chrono::duration<double>(waitSeconds)) == std::future_status::ready;
}

// ---- On the thread

RunSummary RenderThread::run() {
  const AttachedSurface attached(surface_);
  PlayerHost host(surface_, options_);
  start(host);
  while (waitForWork(host)) {
    try {
      if (host.needsRecovery() && !isCounted()) recover(host);
      follow(host);
      hear(recorder_.follow(current_.recordTo));
      // After a resize there is no picture yet for an errand to read.
      if (!isCounted() && hasErrands() && host.status().progress.samples == 0 && hasFramesToDraw(host))
        drawFrame(host);
      runErrands(host);
      if (wantsFrame(host) && !isPressSpent()) drawFrame(host);
      if (current_.expectsEdits) host.expectEdits();
    } catch (const Cancelled&) {
      // Newer controls are waiting.
    } catch (const std::exception& error) {
      if (isCounted()) throw;
      // The window outlives a lost device, and says so once.
      if (!host.needsRecovery() && !halted_)
        fail(host, {current_.controls, diagnosticsOf(error), Outcome::Halted});
    }
    const std::lock_guard lock(mutex_);
    if (host.status().configuration) news_.status = host.status();
  }
  return finish(host);
}

// What is wrong with the command line's own scene ends the program, unless it takes running it to find out.
void RenderThread::start(PlayerHost& host) try {
  RunPlan first = plan_;
  first.controls = current_.controls;
  host.setInterruptions({}, std::bind_front(&RenderThread::isWorthAbandoning, this));
  if (isCounted() && plan_.fit.framesPerSecond > 0) fitBeforeCounting(host);
  applyFitted(host, first.controlsAt(0));
  for (const BufferFile& dump : plan_.dumps) {
    if (!host.status().configuration->layouts.contains(dump.buffer))
      host.call(ReadBuffer{dump.buffer});  // it says why not
  }
  host.catchUp({plan_.resumes ? plan_.resumes->path : "", plan_.loads, 0, plan_.dt});
  const std::lock_guard lock(mutex_);
  news_.status = host.status();
} catch (const WorkerFailure&) {
  if (isCounted() || !host.needsRecovery()) throw;
} catch (const Cancelled&) {
  // The user has gone on to something else.
}

// These frames are shown, but the run that is counted starts afresh.
void RenderThread::fitBeforeCounting(PlayerHost& host) {
  RunPlan trial = plan_;
  trial.controls = current_.controls;
  --trial.controls.restarts;
  do {
    applyFitted(host, trial.controlsAt(0));
    const Stopwatch drawing;
    host.draw({plan_.dt, std::max(1, plan_.samples)});
    fitter_.noteFrame(*host.status().configuration, host.status().usage, drawing.elapsedMs());
  } while (fitter_.isSearching());
}

// If they are refused, the old scene plays on with the fit that it had.
void RenderThread::applyFitted(PlayerHost& host, const Controls& controls) {
  const bool holdsScale = !current_.recordTo.empty() || (isCounted() && fitter_.isStill());
  Fitter next = fitter_;
  while (true) {
    try {
      host.apply(next.fitted(controls, nowMs(), holdsScale), current_.isFragile);
      break;
    } catch (const Cancelled&) {
      throw;
    } catch (const std::exception&) {
      if (host.needsRecovery() || !next.noteRefusal()) throw;
    }
  }
  fitter_ = std::move(next);
}

RunSummary RenderThread::finish(PlayerHost& host) {
  const double elapsedMs = sinceFirstFrame_ ? sinceFirstFrame_->elapsedMs() : 0;
  // Before anything that needs the device.
  const std::optional<Recorder::Event> recording = recorder_.follow({});
  host.setInterruptions({}, {});
  if (host.needsRecovery() && plan_.readsLastFrame() && !isCounted())
    fmt::print(stderr, "{}\n", host.recover().problem.text());
  runErrands(host);  // a picture asked for just before quitting
  if (FrameReport ignored; host.isPlaying() && !host.needsRecovery() && !halted_) host.flush(ignored);
  for (const BufferFile& dump : plan_.dumps) writeNpy(dump.path, host.call(ReadBuffer{dump.buffer}));
  const PlayerStatus& status = host.status();
  if (!plan_.saveState.empty()) {
    const Snapshot snapshot = host.call(TakeSnapshot{});
    writeSnapshot(plan_.saveState, presetOfSnapshot(status), snapshot);
  }
  if (!plan_.trace.empty()) writeTrace(plan_.trace, meter_.trace());
  if (recording && recording->hasStopped) throw std::runtime_error(recording->notice.text);
  if (!status.configuration) return {};

  RunSummary summary = meter_.summary(*status.configuration, status.transport);
  summary.reason = status.reason;
  // The whole interval between frames, not only the time inside them.
  if (isCounted() && framesDrawn_ > 1) summary.msPerFrame = elapsedMs / (framesDrawn_ - 1);
  return summary;
}

bool RenderThread::waitForWork(PlayerHost& host) {
  constexpr std::chrono::milliseconds kLookAtWorkerEvery(100);
  if (isCounted() && framesDrawn_ >= *plan_.endFrame) return false;
  std::unique_lock lock(mutex_);
  while (!stopping_ && wanted_ == current_ && errands_.empty() && !wantsFrame(host) && !isPressSpent() &&
         !host.needsRecovery() && !(awaitsFullSize() && fitter_.hasRested(nowMs()))) {
    if (!surface_.hasUnshownPicture() && !awaitsFullSize()) {
      busy_ = false;
      lastFrameStartMs_.reset();
    }
    wake_.wait_for(lock, kLookAtWorkerEvery);
  }
  if (!asksForTheSame(wanted_, current_)) halted_ = false;

  current_ = wanted_;
  superseded_ = {};
  sinceUnwanted_.reset();
  host.setInterruptions(superseded_.get_token(), std::bind_front(&RenderThread::isWorthAbandoning, this));
  return !stopping_;
}

// A slow frame or compiler is waited for as long as anything that it gives is wanted.
bool RenderThread::isWorthAbandoning() {
  constexpr double kPatienceMs = 2000;
  const std::lock_guard lock(mutex_);
  if (isCounted() || hasSavesPending()) return false;
  return (stopping_ && !plan_.readsLastFrame()) ||
         (sinceUnwanted_ && sinceUnwanted_->elapsedMs() > kPatienceMs);
}

void RenderThread::follow(PlayerHost& host) {
  RunPlan now = plan_;
  now.controls = current_.controls;
  try {
    Controls controls = now.controlsAt(framesDrawn_);
    isPressing_ = false;
    for (const auto& [button, count] : current_.presses) {
      if (count == pressesDone_[button] || !findNamed(controls.scene->spec.params, button)) continue;
      controls.set(button, "true");
      isPressing_ = true;
    }
    if (refused_ && differOnlyInPointer(*refused_, controls)) return;
    refused_.reset();
    applyFitted(host, controls);
    if (std::exchange(caughtUpRestart_, controls.restarts) != controls.restarts) catchUp(host);
  } catch (const Cancelled&) {
    throw;
  } catch (const std::exception& error) {
    if (isCounted() || host.needsRecovery()) throw;
    fail(host, {current_.controls, diagnosticsOf(error), Outcome::Refused});
  }
}

void RenderThread::catchUp(PlayerHost& host) try {
  if (caughtUpRestart_ != plan_.controls.restarts) origin_ = {};
  if (current_.catchUpSnapshot.empty() && current_.catchUpLoads.empty() && current_.catchUpFrames < 2) return;
  host.catchUp({current_.catchUpSnapshot, current_.catchUpLoads, current_.catchUpFrames - 1, plan_.dt});
  if (!current_.catchUpSnapshot.empty()) origin_.resumes = resumptionFrom(current_.catchUpSnapshot);
  origin_.loads.insert(origin_.loads.end(), current_.catchUpLoads.begin(), current_.catchUpLoads.end());
} catch (const InputError& error) {
  notify(noticeOf(error));
}

void RenderThread::recover(PlayerHost& host) {
  using enum PlayerHost::Recovery::Outcome;
  const PlayerHost::Recovery recovery = host.recover();
  if (recovery.outcome == Resumed)
    return notify({fmt::format("{}. Another goes on from frame {}", recovery.problem.message,
                               host.status().progress.framesRun),
                   true});
  fail(host, {recovery.controls,
              {recovery.problem},
              recovery.outcome == Halted ? Outcome::Halted : Outcome::Refused});
}

bool RenderThread::hasFramesToDraw(const PlayerHost& host) const {
  if (!host.isPlaying() || halted_) return false;
  const PlayerStatus& status = host.status();
  return isCounted() || stepsDone_ != current_.steps || (recorder_.isRecording() && !current_.paused) ||
         status.usage.hasWork(status.configuration->spec(), status.progress.samples, current_.paused);
}

// A counted run does not wait for the display, which then shows the newest frame each time it can.
bool RenderThread::wantsFrame(const PlayerHost& host) const {
  return (isCounted() || !surface_.hasUnshownPicture()) && hasFramesToDraw(host);
}

void RenderThread::drawFrame(PlayerHost& host) {
  const double startMs = nowMs();
  const double sinceLast = lastFrameStartMs_ ? (startMs - *lastFrameStartMs_) / 1000 : kFixedDt;
  lastFrameStartMs_ = startMs;
  const bool stepping = stepsDone_ != current_.steps;
  if (stepping) ++stepsDone_;
  const bool timePasses = stepping || !current_.paused;

  DrawFrame frame{.dt = !timePasses ? 0 : stepping ? kFixedDt : std::clamp(sinceLast, 1e-6, kLongestDt)};
  if (timePasses && (isCounted() || recorder_.isRecording())) frame = {plan_.dt, std::max(1, plan_.samples)};
  FrameReport report = host.draw(frame);
  if (timePasses || !host.status().usage.moves)
    fitter_.noteFrame(*host.status().configuration, host.status().usage, nowMs() - startMs);
  ++framesDrawn_;
  if (timePasses || !host.status().usage.moves) pressesDone_ = current_.presses;
  if (!sinceFirstFrame_) sinceFirstFrame_.emplace();
  if (!hasFramesToDraw(host) || report.wallMs > kLongestOverlappedMs) host.flush(report);
  std::fflush(stdout);  // kernels' printf
  meter_.add(report);
  if (timePasses && recorder_.isRecording()) hear(recorder_.add(host.call(ReadPicture{})));

  const std::lock_guard lock(mutex_);
  news_.frames.push_back({std::move(report), host.status().progress.framesRun});
}

bool RenderThread::hasErrands() {
  const std::lock_guard lock(mutex_);
  return !errands_.empty();
}

void RenderThread::runErrands(PlayerHost& host) {
  std::unique_lock lock(mutex_);
  const std::deque<Errand> errands = std::exchange(errands_, {});
  lock.unlock();
  for (const Errand& errand : errands) errand(host);
  // The last frame may have been held back for one that is no longer wanted.
  if (FrameReport ignored; host.isPlaying() && !halted_ && !hasFramesToDraw(host)) host.flush(ignored);
}

void RenderThread::fail(const PlayerHost& host, RenderNews::Failure failure) {
  halted_ = failure.outcome == Outcome::Halted;
  if (!halted_ || !host.isPlaying()) refused_ = failure.controls;
  const std::lock_guard lock(mutex_);
  if (host.status().configuration) news_.status = host.status();
  news_.failures.push_back(std::move(failure));
  surface_.wake();
}

void RenderThread::hear(const std::optional<Recorder::Event>& event) {
  if (!event) return;
  notify(event->notice);
  const std::lock_guard lock(mutex_);
  news_.recordingStopped |= event->hasStopped;
}

void RenderThread::notify(Notice notice) {
  const std::lock_guard lock(mutex_);
  news_.notices.push_back(std::move(notice));
  surface_.wake();
}

}  // namespace ks
