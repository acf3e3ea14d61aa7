// The OpenGL half of the `copy` transport: it takes frames from host memory to the same textures as `shared`
// fills. It makes no OpenCL call.
#pragma once

#include "gl/picture_mailbox.h"
#include "gl/point_renderer.h"
#include "render/copy_display.h"

namespace ks {

class FrameUploader {
 public:
  explicit FrameUploader(PictureMailbox& mailbox) : mailbox_(mailbox) {}

  // Returns what that took, for the profiler.
  std::vector<Span> upload(const HostFrame& frame, std::span<const std::byte> bytes);

 private:
  struct Target {
    std::shared_ptr<const GlTexture> texture;
  };

  void drawPoints(const HostFrame::Points& points, std::span<const std::byte> bytes, const GlTexture& target);

  PictureMailbox& mailbox_;
  Timeline timeline_;
  TargetPool<Target> targets_;
  GlBuffer positions_;
  GlBuffer colors_;
  std::optional<PointRenderer> pointRenderer_;
};

}  // namespace ks
