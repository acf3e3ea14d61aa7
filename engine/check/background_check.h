// One check at a time on a thread of its own, for callers that must not wait.
#pragma once

#include <functional>
#include <future>
#include <stop_token>

#include "check/verdict.h"

namespace ks {

class BackgroundCheck {
 public:
  using Work = std::function<Verdict(const std::stop_token&)>;

  ~BackgroundCheck() { cancel(); }

  // Cancels the one before. If `work` throws, its verdict is a skip that says why.
  void start(Work work);
  void cancel();
  bool isRunning() const { return verdict_.valid(); }
  // The verdict, once, when it is ready.
  std::optional<Verdict> poll();

 private:
  std::stop_source stop_;
  std::future<Verdict> verdict_;
};

}  // namespace ks
