#include "gl/frame_uploader.h"

namespace ks {

std::vector<Span> FrameUploader::upload(const HostFrame& frame, std::span<const std::byte> bytes) {
  const Size size = frame.framing.size;
  const Target& target = targets_.unused(
      size, mailbox_, [&] { return std::make_unique<Target>(Target{std::make_shared<GlTexture>(size)}); });
  if (frame.points) {
    drawPoints(*frame.points, bytes, *target.texture);
  } else {
    timeline_.timeOnHost({"copy to GL", Activity::Copy, bytes.size()}, [&] {
      target.texture->upload(bytes.data());
      glFinish();
    });
  }
  mailbox_.post({target.texture, frame.framing});
  return timeline_.collect();
}

void FrameUploader::drawPoints(const HostFrame::Points& points, std::span<const std::byte> bytes,
                               const GlTexture& target) {
  const auto fill = [&](const GlBuffer& buffer, std::span<const std::byte> part) {
    timeline_.timeOnHost({"copy to GL", Activity::Copy, part.size()}, [&] {
      glBindBuffer(GL_ARRAY_BUFFER, buffer.id());
      glBufferData(GL_ARRAY_BUFFER, std::ssize(part), part.data(), GL_STREAM_DRAW);
    });
  };
  // The renderer needs only the arrays' descriptions.
  PointCloud cloud{{points.positionType, {points.count}}, std::nullopt, points.toClip, points.light};
  fill(positions_, bytes.first(points.positionBytes()));
  if (points.colorType) {
    cloud.colors = {*points.colorType, {points.count}};
    fill(colors_, bytes.subspan(points.positionBytes()));
  }
  if (!pointRenderer_) pointRenderer_.emplace();
  timeline_.timeOnHost({"draw points", Activity::Draw}, [&] {
    pointRenderer_->draw(cloud, positions_.id(), colors_.id(), points.toneMapping, target);
    glFinish();
  });
}

}  // namespace ks
