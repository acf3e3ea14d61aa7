// A child process that runs kernels for us. OpenCL cannot stop a kernel, and on a CPU a stray write takes its
// whole process down; but a process can be killed. Success is the reply, never the way that the process ends.
#pragma once

#include <limits>
#include <set>
#include <stop_token>

#include "platform/process.h"
#include "worker/channel.h"
#include "worker/protocol.h"

namespace ks {

// The worker is gone. The message says why, and names the kernel if one is to blame.
class WorkerFailure : public std::runtime_error {
 public:
  // Timeout: kernels ran too long. Hang: the driver did nothing for too long. Killed: from outside.
  // Flood: it printed too much.
  enum class Cause { Crash, Timeout, Hang, Killed, Flood };

  struct Details {
    Cause cause = Cause::Crash;
    std::string kernel;
    std::string call;
    std::string how;  // "Segmentation fault"
  };

  WorkerFailure(const std::string& message, Details found)
      : std::runtime_error(message), details(std::move(found)) {}

  // At the head of that kernel.
  Diagnostic diagnosticIn(const Scene& scene) const;

  Details details;
};

struct WorkerOptions {
  std::string program;   // the kernelscope executable, if that is not the one running
  std::string launcher;  // a program to run it under, such as Oclgrind
  std::vector<std::string> environment;
  ProcessOptions::Streams streams = ProcessOptions::Streams::Quiet;
};

// Of output that is kept.
inline constexpr std::size_t kMostBytesPrinted = 32 << 20;
inline constexpr double kNoTimeLimit = std::numeric_limits<double>::infinity();

// Times are as if the worker had the machine to itself. An event's handler may change them.
struct CallOptions {
  double kernelSeconds = kNoTimeLimit;  // for one frame
  double silenceSeconds = kNoTimeLimit;
  std::stop_token cancel;  // the request gives up if it can
  // Asked many times a second. Once it holds, the worker is killed and the call throws Cancelled.
  std::function<bool()> abandons;
  std::function<void(const Message&)> onEvent;
  // It must not throw. A frame that comes with the reply is held for the next call, so that its upload
  // overlaps that work.
  std::function<void(const HostFrame&, std::span<const std::byte>)> onFrame;
};

class Worker {
 public:
  explicit Worker(const WorkerOptions& options = {});
  // An idle one is given a moment to end by itself.
  ~Worker();

  // Throws what the request threw there, or a WorkerFailure.
  template <typename Request>
  typename Request::Reply call(const Request& request, const CallOptions& options = {}) {
    channel_->send(request);
    const Message reply = await(typeid(Answer<typename Request::Reply>).name(), options);
    return channel_->read<Answer<typename Request::Reply>>(reply).reply;
  }

  template <typename Event>
  Event read(const Message& event) {
    return channel_->read<Event>(event);
  }

  void warmUp(std::size_t device) { channel_->send(WarmUp{device}); }
  // If its streams are kept.
  std::string printed() const { return process_->output(); }
  bool hasEnded() const { return isKilled_ || channel_->isClosed(); }
  // Also removes its unfinished files.
  void kill();

 private:
  Message await(std::string_view replyType, const CallOptions& options);
  void handle(const Message& event, const CallOptions& options);
  void passFrameOn(const CallOptions& options);
  void noteUnfinished(const Message& event);
  [[noreturn]] void rethrow(const Failure& failure);
  [[noreturn]] void explainDeath();
  [[noreturn]] void fail(WorkerFailure::Cause cause, const std::string& how);

  SharedMemory statusMemory_;
  const WorkerStatus& status_;
  std::array<SharedMemory, 2> frames_;
  std::optional<Channel> channel_;
  std::optional<Process> process_;  // after the channel, whose thread waits for its end
  std::set<std::string> unfinishedFiles_;
  std::optional<HostFrame> heldFrame_;
  bool isBusy_ = false;
  bool isKilled_ = false;
  bool keepsOutput_;
};

// Keeps a worker ready for code that is being edited, with its compiler loaded and set to be quick.
// Its output is kept.
class SpareWorker {
 public:
  explicit SpareWorker(std::string program) : program_(std::move(program)) {}
  ~SpareWorker();

  // Starts one, unless one is waiting. Call it when the machine is idle.
  void prepare(std::size_t device);
  // Null if none is waiting.
  std::unique_ptr<Worker> take();

 private:
  std::string program_;
  std::mutex mutex_;
  std::unique_ptr<Worker> waiting_;
};

}  // namespace ks
