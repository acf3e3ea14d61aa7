// Undo and redo of what a person sets in one scene: parameters, the view, the seed and the timeline's keys.
#pragma once

#include <kernelscope/controls.h>
#include <kernelscope/preset.h>

#include <deque>
#include <optional>

namespace ks {

struct Choices {
  Settings settings;
  View view;
  std::uint32_t seed = 0;
  Animation animation;

  bool operator==(const Choices&) const = default;
};

class UndoHistory {
 public:
  // Call often. A step ends once nothing is held and nothing has changed for a moment, so a drag is one step,
  // and so is a spin of the wheel.
  void note(const Choices& now, bool isHeld, double nowMs);
  // For a change that is nobody's doing, such as the timeline's.
  void absorb(const Choices& now);
  void clear() { *this = {}; }

  bool canUndo() const { return !past_.empty(); }
  bool canRedo() const { return !future_.empty(); }
  // These return what to go to.
  std::optional<Choices> undo() { return travel(past_, future_); }
  std::optional<Choices> redo() { return travel(future_, past_); }

 private:
  std::optional<Choices> travel(std::deque<Choices>& from, std::deque<Choices>& to);

  std::optional<Choices> present_;
  std::deque<Choices> past_;
  std::deque<Choices> future_;
  bool isStepOpen_ = false;
  bool wasHeld_ = false;
  double changedAtMs_ = 0;
};

}  // namespace ks
