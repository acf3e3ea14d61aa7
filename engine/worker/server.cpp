#include "worker/server.h"

#include "opencl/driver_error.h"
#include "opencl/quirks.h"
#include "platform/atomic_file.h"
#include "platform/signals.h"

namespace ks {
namespace {

Failure failureOf(const std::exception& error) {
  if (const auto* input = dynamic_cast<const InputError*>(&error))
    return {Failure::Kind::Input, input->diagnostics()};
  const auto* call = dynamic_cast<const cl::Error*>(&error);
  const Failure::Kind kind = call && meansKernelCrashed(*call)          ? Failure::Kind::Crash
                             : dynamic_cast<const DeviceError*>(&error) ? Failure::Kind::Device
                             : dynamic_cast<const Cancelled*>(&error)   ? Failure::Kind::Cancelled
                                                                        : Failure::Kind::Other;
  return {kind, {{{}, describe(error)}}};
}

}  // namespace

WorkerServer::WorkerServer()
    : statusMemory_(File::inherited(kStatusMemory)),
      frames_{SharedMemory(File::inherited(kFirstFrameSlot)),
              SharedMemory(File::inherited(kFirstFrameSlot + 1))},
      monitor_(*reinterpret_cast<WorkerStatus*>(statusMemory_.view(sizeof(WorkerStatus)).data())),
      channel_(File::inherited(kRequestPipe), File::inherited(kReplyPipe),
               std::bind_front(&WorkerServer::intercept, this)) {
  answerOnlyToParent();
  AtomicFile::listen([this](const std::string& path, bool exists) {
    send(UnfinishedFile{fullPath(path), exists});
  });
}

WorkerServer::~WorkerServer() {
  AtomicFile::listen({});
}

void WorkerServer::serve() {
  while (!channel_.isClosed()) {
    if (const std::optional<Message> request = channel_.receive(3600)) answer(*request);
  }
  // A compiler cannot be stopped, and nobody wants it any more.
  if (warmUp_.isPending() && !warmUp_.isReady()) endAtOnce(0);
}

void WorkerServer::answer(const Message& request) try {
  if (!request.is<WarmUp>()) return handlers_.at(request.type)(request);
  const Device& device = allDevices().at(channel_.read<WarmUp>(request).device);
  if (!warmUp_.isPending())
    warmUp_.start([&device](const std::stop_token&) { return quirks::loadCompiler(device); });
} catch (const std::exception& error) {
  if (request.is<WarmUp>()) return;  // the first real request meets the same trouble
  const Failure failure = failureOf(error);
  if (failure.kind == Failure::Kind::Crash)
    monitor_.sample();
  else
    finishRequest();
  channel_.send(failure);
}

void WorkerServer::finishRequest() {
  std::fflush(stdout);  // kernels' printf
  monitor_.finished();
  const std::lock_guard lock(mutex_);
  isBusy_ = false;
}

bool WorkerServer::intercept(const Message* message) {
  const std::lock_guard lock(mutex_);
  if (!message && isBusy_) {
    // At once: a kernel may be running, and nothing can wait for it.
    AtomicFile::removeUnfinished();
    endAtOnce(1);
  }
  if (!message || message->is<WarmUp>()) return false;
  if (message->is<Cancel>()) {
    stop_.request_stop();
  } else if (message->is<FrameTaken>()) {
    ++framesTaken_;
    taken_.notify_one();
  } else {
    stop_ = {};
    isBusy_ = true;
    return false;
  }
  return true;
}

std::stop_token WorkerServer::stopToken() {
  const std::lock_guard lock(mutex_);
  return stop_.get_token();
}

std::span<std::byte> WorkerServer::memory(int slot, std::size_t bytes) {
  std::unique_lock lock(mutex_);
  taken_.wait(lock, [&] { return framesTaken_ >= lastFrameIn_.at(slot); });
  return frames_.at(slot).view(bytes);
}

void WorkerServer::show(const HostFrame& frame) {
  {
    const std::lock_guard lock(mutex_);
    lastFrameIn_.at(frame.slot) = std::ranges::max(lastFrameIn_) + 1;
  }
  send(frame);
}

}  // namespace ks
