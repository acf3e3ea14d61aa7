#include "batch/progress.h"

#include <fmt/format.h>

#include "platform/terminal.h"

namespace ks {

Progress::~Progress() {
  if (shownAtMs_ > 0 && !isForWindow_) std::fputs("\r\033[K", stderr);
}

void Progress::step() {
  ++done_;
  const double ms = elapsed_.elapsedMs();
  if (ms - shownAtMs_ < 250 || done_ == total_ || !(isForWindow_ || isTerminal(kStandardError))) return;
  shownAtMs_ = ms;
  if (isForWindow_)
    return fmt::print(stderr, "{}{:.4f}\n", kProgressLine, static_cast<double>(done_) / total_);
  const auto secondsLeft = static_cast<std::int64_t>(ms / 1000 / done_ * (total_ - done_));
  constexpr int kBarWidth = 24;
  const std::string filled(kBarWidth * std::min(done_, total_) / std::max<std::int64_t>(total_, 1), '#');
  fmt::print(stderr, "\r\033[K[{:.<{}}] {} {} of {}, {}:{:02} left", filled, kBarWidth, unit_, done_, total_,
             secondsLeft / 60, secondsLeft % 60);
}

}  // namespace ks
