// Collects what kernels print. Drivers write printf to standard output, so while this lives that goes
// through a pipe to us, and on to where it went before.
#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <string>
#include <thread>

#include "platform/terminal.h"

namespace ks {

class Console {
 public:
  Console();
  ~Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  // The latest few hundred.
  std::deque<std::string> lines() const;
  std::size_t linesSeen() const { return linesSeen_; }
  void clear();

 private:
  void drain();

  File pipe_;
  std::optional<Redirection> redirection_;

  mutable std::mutex mutex_;
  std::deque<std::string> lines_;
  bool lineIsOpen_ = false;
  std::atomic<std::size_t> linesSeen_ = 0;
  std::thread reader_;
};

}  // namespace ks
