#include "viewer/session/undo_history.h"

#include <utility>

namespace ks {

void UndoHistory::note(const Choices& now, bool isHeld, double nowMs) {
  constexpr double kPauseMs = 500;
  constexpr std::size_t kLongestPast = 500;
  const bool isPressed = isHeld && !wasHeld_;
  if (isPressed || (!isHeld && !wasHeld_ && nowMs - changedAtMs_ > kPauseMs)) isStepOpen_ = false;
  if (present_ && now != *present_) {
    if (!std::exchange(isStepOpen_, true)) past_.push_back(*present_);
    if (past_.size() > kLongestPast) past_.pop_front();
    future_.clear();
    changedAtMs_ = nowMs;
  }
  if (std::exchange(wasHeld_, isHeld) && !isHeld) isStepOpen_ = false;
  present_ = now;
}

void UndoHistory::absorb(const Choices& now) {
  present_ = now;
}

std::optional<Choices> UndoHistory::travel(std::deque<Choices>& from, std::deque<Choices>& to) {
  isStepOpen_ = false;
  // A step that was taken back, as a refused setting is, leads nowhere.
  while (!from.empty() && from.back() == present_) from.pop_back();
  if (from.empty()) return std::nullopt;
  to.push_back(std::exchange(present_.value(), from.back()));
  from.pop_back();
  return present_;
}

}  // namespace ks
