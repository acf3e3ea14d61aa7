// The OpenCL half of the `copy` transport: it reads each frame into host memory and hands it on. It makes no
// GL call, so it can live in another process than the window.
#pragma once

#include <array>

#include "render/backend.h"

namespace ks {

// A frame in host memory: its pixels, or else its points' positions and then their colours.
struct HostFrame {
  struct Points {
    std::int64_t count = 0;
    ElementType positionType;
    std::optional<ElementType> colorType;
    glm::mat4 toClip{1};
    glm::vec3 light{1};
    ToneMapping toneMapping;

    std::size_t positionBytes() const { return count * positionType.bytes(); }
    std::size_t colorBytes() const { return colorType ? count * colorType->bytes() : 0; }
  };

  Framing framing;
  std::optional<Points> points;
  int slot = 0;

  std::size_t bytes() const {
    return points ? points->positionBytes() + points->colorBytes() : 4 * framing.size.pixels();
  }
};

// Whoever takes the frames. It has two slots of memory, which are filled in turn.
class FrameSink {
 public:
  virtual ~FrameSink() = default;
  // Waits until the slot's last frame has been taken. The memory moves only if more is asked for than before.
  virtual std::span<std::byte> memory(int slot, std::size_t bytes) = 0;
  virtual void show(const HostFrame& frame) = 0;
};

Backend makeCopyBackend(const Device& device, FrameSink& sink);

}  // namespace ks
