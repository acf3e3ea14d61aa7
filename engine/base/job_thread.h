// A thread that does one job at a time while its caller waits, for what must stay on one thread.
#pragma once

#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

namespace ks {

class JobThread {
 public:
  JobThread() = default;
  JobThread(const JobThread&) = delete;
  JobThread& operator=(const JobThread&) = delete;
  ~JobThread() { hand({}); }

  // Throws what the job throws.
  void run(std::function<void()> work) {
    std::packaged_task<void()> job(std::move(work));
    std::future<void> done = job.get_future();
    hand(std::move(job));
    done.get();
  }

 private:
  void hand(std::packaged_task<void()> job) {
    const std::lock_guard lock(mutex_);
    next_ = std::move(job);
    handed_.notify_one();
  }

  std::packaged_task<void()> take() {
    std::unique_lock lock(mutex_);
    handed_.wait(lock, [this] { return next_.has_value(); });
    return *std::exchange(next_, std::nullopt);
  }

  std::mutex mutex_;
  std::condition_variable handed_;
  std::optional<std::packaged_task<void()>> next_;  // an empty job ends the thread
  std::jthread thread_{[this] {
    for (auto job = take(); job.valid(); job = take()) job();
  }};
};

}  // namespace ks
