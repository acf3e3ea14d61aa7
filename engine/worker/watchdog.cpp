#include "worker/watchdog.h"

namespace ks {

void Watchdog::look() {
  constexpr double kQuickRequestMs = 50;
  if (!clock_ && lap_.elapsedMs() > kQuickRequestMs) clock_.emplace(process_);
  if (!clock_ || !clock_->isLapDue()) return;
  const double share = clock_->lap();
  const double lapMs = std::exchange(lap_, {}).elapsedMs();

  // The worker zeroes the time before it counts the frame, so no frame is charged for the one before.
  if (const std::uint64_t frames = status_.frames; std::exchange(frames_, frames) != frames)
    kernelMs_ = chargedMs_ = 0;
  const double ranMs = status_.kernelMs;
  kernelMs_ += std::max(0.0, ranMs - std::exchange(chargedMs_, ranMs)) * (status_.runsOnCpu ? share : 1);

  const std::uint64_t steps = status_.steps;
  hasProgress_ |= std::exchange(steps_, steps) != steps;
  silenceMs_ = std::exchange(hasProgress_, false) ? 0 : silenceMs_ + lapMs * share;
}

}  // namespace ks
