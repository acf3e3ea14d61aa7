// Oclgrind runs one work-item at a time. From the paths that they took, this works out how a warp would have
// run them: the lanes that are furthest back in the source go first, and the others wait for them to catch
// up.
#pragma once

#include <bit>
#include <span>

#include "listing.h"

namespace ks::plugin {

using Path = std::vector<const Block*>;

template <typename Visit>
void forEachLane(LaneMask lanes, const Visit& visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(std::countr_zero(lanes));
}

class Lockstep {
 public:
  explicit Lockstep(std::span<const Path> paths) : paths_(paths), positions_(paths.size()) {}
  virtual ~Lockstep() = default;

  void replay() { replayFunction(~LaneMask{0} >> (64 - paths_.size())); }

 protected:
  // The `lanes` run a block together. Each is at that of `positions_` in its path.
  virtual void onBlock(const Block& block, LaneMask lanes) = 0;
  virtual void onAction(const Action& /*action*/, LaneMask /*lanes*/) {}

  std::span<const Path> paths_;
  std::vector<std::size_t> positions_;

 private:
  void replayFunction(LaneMask lanes);
};

}  // namespace ks::plugin
