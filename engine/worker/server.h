// The child's side of a Worker: `kernelscope worker`. It answers requests until its client hangs up.
#pragma once

#include <map>

#include "base/task.h"
#include "worker/channel.h"
#include "worker/launch_monitor.h"

namespace ks {

class WorkerServer final : public FrameSink {
 public:
  WorkerServer();
  ~WorkerServer() override;

  // `handler` takes the request and returns its reply. What it throws is thrown again in the client.
  template <typename Request, typename Handler>
  void on(Handler handler) {
    handlers_[typeid(Request).name()] = [this, handler](const Message& message) {
      const Answer<typename Request::Reply> answer{handler(channel_.read<Request>(message))};
      finishRequest();
      channel_.send(answer);
    };
  }
  void serve();

  // For the handlers.
  template <typename Event>
  void send(const Event& event) {
    channel_.send(event);
  }
  std::stop_token stopToken();
  LaunchMonitor& monitor() { return monitor_; }

  std::span<std::byte> memory(int slot, std::size_t bytes) override;
  void show(const HostFrame& frame) override;

 private:
  bool intercept(const Message* message);
  void answer(const Message& request);
  void finishRequest();

  SharedMemory statusMemory_;
  std::array<SharedMemory, 2> frames_;
  LaunchMonitor monitor_;
  std::map<std::string, std::function<void(const Message&)>> handlers_;
  Task<cl::Context> warmUp_;  // PoCL keeps its compiler for as long as some context lives

  std::mutex mutex_;  // guards the next four
  std::stop_source stop_;
  bool isBusy_ = false;
  std::uint64_t framesTaken_ = 0;
  std::array<std::uint64_t, 2> lastFrameIn_{};  // by slot, counted from 1
  std::condition_variable taken_;
  Channel channel_;  // last, since its thread uses the rest
};

}  // namespace ks
