#include "worker/worker.h"

#include "base/task.h"
#include "base/text.h"
#include "batch/progress.h"
#include "opencl/quirks.h"
#include "platform/signals.h"
#include "platform/system.h"
#include "scene/scene.h"
#include "worker/watchdog.h"

namespace ks {
namespace {

using Cause = WorkerFailure::Cause;

// A kernel may have written anything there.
std::string textOf(const WorkerStatus::Name& name) {
  return printable({name.begin(), std::ranges::find(name, '\0')});
}

std::string describeCrash(const WorkerFailure::Details& found, WorkerStatus::Launch launch) {
  const auto& [cause, kernel, call, how] = found;
  if (launch == WorkerStatus::Launch::Running)
    return fmt::format("'{}' crashed ({}). Look for an index far outside a buffer", kernel, how);
  if (!call.empty()) return fmt::format("the driver crashed in {} ({})", call, how);
  if (kernel.empty()) return fmt::format("the driver crashed before any kernel ran ({})", how);
  if (launch == WorkerStatus::Launch::Queued)
    return fmt::format(
        "'{}' crashed as it was compiled or began ({}). An earlier kernel may have written outside a buffer, "
        "which 'check --sanitize' finds",
        kernel, how);
  return fmt::format(
      "the kernels crashed ({}); the last to run was '{}'. Look for an index outside a buffer, in any "
      "kernel; 'check --sanitize' finds it",
      how, kernel);
}

std::string describeFailure(const WorkerFailure::Details& found, WorkerStatus::Launch launch) {
  switch (found.cause) {
    case Cause::Timeout:
      return fmt::format(
          "'{}' did not finish in {}, so it was stopped. Look for a loop that never ends, or raise --timeout",
          found.kernel, found.how);
    case Cause::Hang:
      return fmt::format("the driver hung{}: it did not answer for {}, so it was stopped",
                         found.call.empty() ? "" : " in " + found.call, found.how);
    case Cause::Killed:
      return fmt::format(
          "the process that runs the kernels was ended from outside ({}), as happens when memory runs out",
          found.how);
    case Cause::Flood:
      return fmt::format("'{}' printed more than {}, so it was stopped. Let only one work-item print",
                         found.kernel, found.how);
    default:
      return describeCrash(found, launch);
  }
}

}  // namespace

Diagnostic WorkerFailure::diagnosticIn(const Scene& scene) const {
  const bool blamesKernel = !details.kernel.empty() && details.cause != Cause::Killed;
  return {blamesKernel ? scene.source.locate(details.kernel, details.kernel) : Location{scene.file().path},
          what()};
}

Worker::Worker(const WorkerOptions& options)
    : status_(*new (statusMemory_.view(sizeof(WorkerStatus)).data()) WorkerStatus{}),
      keepsOutput_(options.streams == ProcessOptions::Streams::Keep) {
  auto [requestsOut, requestsIn] = File::pipe();
  auto [repliesOut, repliesIn] = File::pipe();
  std::vector<std::string> command{options.program.empty() ? thisExecutable().string() : options.program,
                                   "worker"};
  if (!options.launcher.empty()) command.insert(command.begin(), options.launcher);
  process_.emplace(command, ProcessOptions{options.environment,
                                           options.streams,
                                           {{kRequestPipe, &requestsOut},
                                            {kReplyPipe, &repliesIn},
                                            {kStatusMemory, &statusMemory_.file()},
                                            {kFirstFrameSlot, &frames_[0].file()},
                                            {kFirstFrameSlot + 1, &frames_[1].file()}},
                                           false,
                                           options.launcher.empty() ? "kernelscope" : ""});
  channel_.emplace(std::move(repliesOut), std::move(requestsIn));
}

Worker::~Worker() {
  constexpr double kPatienceSeconds = 10;
  channel_->hangUp();
  if (!isBusy_) process_->waitFor(kPatienceSeconds);
  kill();
}

void Worker::kill() {
  if (std::exchange(isKilled_, true)) return;
  process_->kill();
  while (const std::optional<Message> event = channel_->receive(1)) noteUnfinished(*event);
  std::error_code gone;
  for (const std::string& path : std::exchange(unfinishedFiles_, {})) fs::remove(path, gone);
}

Message Worker::await(std::string_view replyType, const CallOptions& options) {
  constexpr double kLookEverySeconds = 0.01;
  isBusy_ = true;
  bool isCancelled = false;
  Watchdog watchdog(status_, process_->id());
  passFrameOn(options);
  while (true) {
    // Polled, since the destructor of libstdc++'s stop_callback can miss its wake-up and wait for ever.
    if (options.cancel.stop_requested() && !std::exchange(isCancelled, true)) channel_->send(Cancel{});
    if (std::optional<Message> message = channel_->receive(kLookEverySeconds)) {
      isBusy_ = message->type != replyType && !message->is<Failure>();
      if (message->is<Failure>()) rethrow(read<Failure>(*message));
      if (!isBusy_) return std::move(*message);
      handle(*message, options);
      watchdog.noteProgress();
    } else {
      passFrameOn(options);
    }
    if (options.abandons && options.abandons()) {
      kill();
      throw Cancelled();
    }
    if (channel_->isClosed()) explainDeath();
    if (keepsOutput_ && process_->bytesWritten() > kMostBytesPrinted)
      fail(Cause::Flood, formatBytes(kMostBytesPrinted));
    watchdog.look();
    if (watchdog.kernelMs() > 1000 * options.kernelSeconds)
      fail(Cause::Timeout, fmt::format("{:g} s", options.kernelSeconds));
    if (watchdog.silenceMs() > 1000 * options.silenceSeconds)
      fail(Cause::Hang, fmt::format("{:g} s", options.silenceSeconds));
  }
}

void Worker::handle(const Message& event, const CallOptions& options) {
  noteUnfinished(event);
  if (options.onEvent) options.onEvent(event);
  if (!event.is<HostFrame>()) return;
  passFrameOn(options);
  heldFrame_ = read<HostFrame>(event);
}

void Worker::passFrameOn(const CallOptions& options) {
  if (!heldFrame_) return;
  const HostFrame frame = *std::exchange(heldFrame_, std::nullopt);
  if (options.onFrame) options.onFrame(frame, frames_.at(frame.slot).view(frame.bytes()));
  channel_->send(FrameTaken{});
}

void Worker::noteUnfinished(const Message& event) {
  if (!event.is<UnfinishedFile>()) return;
  const auto file = read<UnfinishedFile>(event);
  if (file.exists && !environmentVariable(kReportsProgress).empty())
    fmt::print(stderr, "{}{}\n", kUnfinishedLine, file.path);
  if (file.exists)
    unfinishedFiles_.insert(file.path);
  else
    unfinishedFiles_.erase(file.path);
}

void Worker::rethrow(const Failure& failure) {
  const std::string& message = failure.diagnostics.at(0).message;
  switch (failure.kind) {
    case Failure::Kind::Input:
      throw InputError(failure.diagnostics);
    case Failure::Kind::Device:
      throw DeviceError(message);
    case Failure::Kind::Cancelled:
      throw Cancelled();
    case Failure::Kind::Crash:
      fail(Cause::Crash, message);
    default:
      throw std::runtime_error(message);
  }
}

void Worker::explainDeath() {
  const ProcessEnd end = process_->waitFor(5).value_or(ProcessEnd{.code = -1});
  if (end.signal != 0)
    fail(isFromOutside(end.signal) ? Cause::Killed : Cause::Crash, describeSignal(end.signal));
  const std::string errors = process_->errors();
  const std::string_view lastWords = split(trim(errors), '\n').back();
  fail(Cause::Crash, lastWords.empty() ? fmt::format("exit code {}", end.code) : excerpt(lastWords));
}

void Worker::fail(Cause cause, const std::string& how) {
  kill();
  const WorkerFailure::Details found{cause, textOf(status_.kernel), textOf(status_.call), how};
  throw WorkerFailure(describeFailure(found, status_.launch), found);
}

SpareWorker::~SpareWorker() {
  if (waiting_) waiting_->kill();
}

void SpareWorker::prepare(std::size_t device) {
  const std::lock_guard lock(mutex_);
  if (waiting_) return;
  waiting_ = std::make_unique<Worker>(WorkerOptions{.program = program_,
                                                    .environment = {quirks::kPoclCompilesOnce},
                                                    .streams = ProcessOptions::Streams::Keep});
  waiting_->warmUp(device);
}

std::unique_ptr<Worker> SpareWorker::take() {
  const std::lock_guard lock(mutex_);
  if (waiting_ && waiting_->hasEnded()) waiting_.reset();
  return std::move(waiting_);
}

}  // namespace ks
