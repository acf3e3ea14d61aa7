// What the render thread needs of a window. It is all that ties a Session to OpenGL.
#pragma once

#include "render/copy_display.h"

namespace ks {

class Surface {
 public:
  virtual ~Surface() = default;

  // From any thread: the window has news to collect.
  virtual void wake() = 0;
  // Whether a picture is waiting for the window, which the next frame would only replace.
  virtual bool hasUnshownPicture() const = 0;

  // The rest is for the render thread, between these two.
  virtual void attach() = 0;
  virtual void detach() = 0;

  // Why the driver does not offer to share with this device, or "" if it does.
  virtual std::string whyNotOffered(const Device& device) = 0;
  // Throws a SharingError if sharing fails after all.
  virtual Backend share(const Device& device) = 0;
  // Returns what that took.
  virtual std::vector<Span> upload(const HostFrame& frame, std::span<const std::byte> bytes) = 0;
};

}  // namespace ks
