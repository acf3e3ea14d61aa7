// Jobs whose first halves run side by side on all cores, and whose second halves run one at a time, in the
// order in which they were added. Once a job has thrown, no later second half runs.
#pragma once

#include <algorithm>
#include <deque>
#include <future>
#include <thread>
#include <utility>

namespace ks {

class Pipeline {
 public:
  // About what a job should hold. A smaller one counts as this much, which bounds the number of threads.
  static constexpr std::size_t kJobBytes = 1 << 20;

  // Calls `use(make())`. It first waits until the jobs under way leave room for the `bytes` that this one
  // holds, and throws what any of those threw.
  template <typename Make, typename Use>
  void add(std::size_t bytes, Make make, Use use) {
    bytes = std::max(bytes, kJobBytes);
    while (jobs_.size() > 1 && heldBytes_ + bytes > room_) finishOldest();
    auto job = [make = std::move(make), use = std::move(use),
                before = jobs_.empty() ? std::shared_future<void>() : jobs_.back().done]() mutable {
      auto result = make();
      if (before.valid()) std::exchange(before, {}).get();
      use(std::move(result));
    };
    jobs_.push_back({std::async(std::launch::async, std::move(job)).share(), bytes});
    heldBytes_ += bytes;
  }

  // A job that has only a second half.
  template <typename Use>
  void then(Use use) {
    add(
        0, [] { return 0; }, [use = std::move(use)](int) mutable { use(); });
  }

  // Waits for all, and throws what the first to fail threw. The destructor only waits.
  void finish() {
    while (!jobs_.empty()) finishOldest();
  }

 private:
  struct Job {
    std::shared_future<void> done;
    std::size_t bytes;
  };

  void finishOldest() {
    jobs_.front().done.get();
    heldBytes_ -= jobs_.front().bytes;
    jobs_.pop_front();
  }

  // Several jobs a core, so that the cores have work while a second half waits for the disk.
  std::size_t room_ = std::clamp(6 * std::thread::hardware_concurrency(), 24U, 256U) * kJobBytes;
  std::size_t heldBytes_ = 0;
  std::deque<Job> jobs_;
};

}  // namespace ks
