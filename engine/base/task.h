// Work on other threads, and the one way to cancel it: a std::stop_token, and Cancelled.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <stop_token>
#include <utility>
#include <vector>

namespace ks {

// Thrown by work that gives up because its stop token asks it to.
struct Cancelled : std::exception {
  const char* what() const noexcept override { return "it was cancelled"; }
};

template <typename Result>
bool isReady(const std::future<Result>& future) {
  return future.valid() && future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

// One piece of work at a time, for a caller that must not wait. It is cancelled when it goes out of scope.
template <typename Result>
class Task {
 public:
  Task() = default;
  ~Task() { cancel(); }
  Task(const Task&) = delete;
  Task& operator=(const Task&) = delete;

  // Cancels the work before, and calls `work(std::stop_token)`.
  template <typename Work>
  void start(Work work) {
    cancel();
    stop_ = {};
    result_ = std::async(std::launch::async, std::move(work), stop_.get_token());
  }

  // Waits until the work has stopped.
  void cancel() {
    stop_.request_stop();
    result_ = {};
  }

  // From start() until get() or cancel().
  bool isPending() const { return result_.valid(); }
  bool isReady() const { return ks::isReady(result_); }
  // Waits, and throws what the work threw.
  Result get() { return result_.get(); }

 private:
  std::stop_source stop_;
  std::future<Result> result_;
};

// Calls `work(i)` for each i below `count`, starting them in order, on up to `threads` threads.
template <typename Work>
void parallelFor(std::size_t count, std::size_t threads, const Work& work) {
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> loops(std::min(count, threads));
  for (std::future<void>& loop : loops) {
    loop = std::async(std::launch::async, [&] {
      for (std::size_t i = next++; i < count; i = next++) work(i);
    });
  }
  for (std::future<void>& loop : loops) loop.get();
}

}  // namespace ks
