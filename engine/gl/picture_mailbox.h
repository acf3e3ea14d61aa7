// Hands finished pictures from the thread that renders to the thread that draws the window. Both have GL
// contexts of one share group. The window always holds the last picture, so it never waits for the device.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "gl/gl_objects.h"
#include "render/display.h"

namespace ks {

struct FinishedPicture {
  std::shared_ptr<const GlTexture> texture;
  Framing framing;
};

class PictureMailbox {
 public:
  explicit PictureMailbox(std::function<void()> onPost = [] {}) : onPost_(std::move(onPost)) {}

  // The renderer's side. All drawing into the texture must have finished.
  void post(FinishedPicture picture);
  bool isUsing(const GlTexture& texture) const;
  bool hasMail() const;

  // The window's side. Returns whether shown() changed.
  bool collect();
  const FinishedPicture& shown() const { return shown_; }

 private:
  std::function<void()> onPost_;
  mutable std::mutex mutex_;
  FinishedPicture waiting_;
  FinishedPicture shown_;
};

// The few targets that take turns: one on show, one waiting, one being drawn. A Target has a `texture`.
template <typename Target>
class TargetPool {
 public:
  // One of this size that the mailbox is not using, made by `make()` if need be.
  template <typename Make>
  Target& unused(Size size, const PictureMailbox& mailbox, Make make) {
    std::erase_if(targets_, [&](const auto& target) { return target->texture->size() != size; });
    const auto found = std::ranges::find_if(
        targets_, [&](const auto& target) { return !mailbox.isUsing(*target->texture); });
    return found != targets_.end() ? **found : *targets_.emplace_back(make());
  }

 private:
  std::vector<std::unique_ptr<Target>> targets_;
};

}  // namespace ks
