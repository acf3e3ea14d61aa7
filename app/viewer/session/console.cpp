#include "viewer/session/console.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <string_view>

namespace ks {

Console::Console() {
  File writingEnd;
  std::tie(pipe_, writingEnd) = File::pipe();
  redirection_.emplace(stdout, writingEnd.descriptor());
  reader_ = std::thread(&Console::drain, this);
}

Console::~Console() {
  redirection_->end();  // closes the pipe's last writer, which ends the reader
  reader_.join();
}

void Console::drain() {
  constexpr std::size_t kMostLines = 500;
  constexpr std::size_t kLongestLine = 500;
  std::array<char, 1 << 14> block{};
  while (const std::size_t count = pipe_.read(block)) {
    try {
      redirection_->original().write({block.data(), count});
    } catch (const std::system_error&) {
      // Nobody is reading it; the console still shows it.
    }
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
