#include "viewer/console.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <string_view>

namespace ks {

Console::Console() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return;
  std::fflush(stdout);
  original_ = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  dup2(ends[1], STDOUT_FILENO);
  close(ends[1]);
  pipe_ = ends[0];
  reader_ = std::thread(&Console::drain, this);
}

Console::~Console() {
  if (pipe_ < 0) return;
  std::fflush(stdout);
  // Either call closes the pipe's last writer, which ends the reader.
  if (dup2(original_, STDOUT_FILENO) < 0) close(STDOUT_FILENO);
  reader_.join();
  close(pipe_);
  close(original_);
}

void Console::drain() {
  constexpr std::size_t kMostLines = 500;
  constexpr std::size_t kLongestLine = 500;
  std::array<char, 1 << 14> block{};
  for (ssize_t count = 0; (count = read(pipe_, block.data(), block.size())) != 0;) {
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return;
    [[maybe_unused]] const ssize_t passedOn = write(original_, block.data(), count);
    const std::lock_guard lock(mutex_);
    for (const char c : std::string_view(block.data(), count)) {
      if (!lineIsOpen_) {
        if (lines_.size() == kMostLines) lines_.pop_front();
        lines_.emplace_back();
        ++linesSeen_;
      }
      lineIsOpen_ = c != '\n';
      if (lineIsOpen_ && lines_.back().size() < kLongestLine) lines_.back() += c;
    }
  }
}

std::deque<std::string> Console::lines() const {
  const std::lock_guard lock(mutex_);
  return lines_;
}

void Console::clear() {
  const std::lock_guard lock(mutex_);
  lines_.clear();
  lineIsOpen_ = false;
  linesSeen_ = 0;
}

}  // namespace ks
