#include "runtime/frame_renderer.h"

#include <algorithm>

namespace ks {
namespace {

// Keeps a handful of points from being blinding, when each gets the light meant for thousands.
constexpr double kBrightestPoint = 8;

ToneMapping toneMappingOf(const Configuration& configuration, Alpha alpha) {
  const ScreenSpec& spec = configuration.spec().screen;
  const ToneCurve clamp = configuration.spec().points ? ToneCurve::ClampKeepingHue : ToneCurve::ClampChannels;
  return {spec.tonemap == Tonemap::Filmic ? ToneCurve::Filmic : clamp,
          static_cast<float>(spec.exposure.value(configuration.parameters)),
          static_cast<float>(spec.bloom.value(configuration.parameters)),
          spec.hasAlpha ? std::optional(alpha) : std::nullopt};
}

}  // namespace

bool FrameRenderer::pointsAreFaster(const Configuration& configuration) {
  const Shape& shape = configuration.layouts.at(configuration.spec().points->positions).shape;
  return race_.isWonByPoints(elementCount(shape), configuration.tile.size,
                             toneMappingOf(configuration, Alpha::Show));
}

void FrameRenderer::addSample(const FrameContext& frame, const std::function<void()>& runPasses) {
  const bool averages = samples() > 0 && geometry_.obstacle(frame.configuration).empty();
  if (averages) post_.beforeSample(latestSample(frame));
  draw(frame, !frame.configuration.drawsPoints, runPasses);
  post_.afterSample(averages ? latestSample(frame) : screen());
}

void FrameRenderer::draw(const FrameContext& frame, bool splats, const std::function<void()>& first) {
  const Configuration& configuration = frame.configuration;
  std::optional<DrawList> list;
  backend_.allocator->withVertexBuffers([&] {
    first();
    if (splats && configuration.spec().points) {
      splatter_.draw(pointCloud(configuration), screen(), frame.paintsScreen);
      buffers_.noteWritten(buffers_.at(kScreen));  // so a cached background is painted again
    }
    if (configuration.showsGeometry() && geometry_.obstacle(configuration).empty())
      list = geometry_.assemble(configuration, frame.time);
  });
  isLayerPending_ = false;
  if (list) geometry_.rasterize(*list);
  isLayerPending_ = list.has_value();
}

const DeviceArray& FrameRenderer::latestSample(const FrameContext& frame) {
  if (!frame.configuration.showsGeometry()) {
    composed_ = {};
    return screen();
  }
  if (!std::exchange(isLayerPending_, false)) return composed_;
  backend_.compute->ensure(composed_, screen().type, screen().shape);
  const bool hasBackground = frame.paintsScreen || frame.configuration.spec().points;
  backend_.allocator->withVertexBuffers([&] {
    post_.composite(geometry_.layer(), geometry_.isJagged(), hasBackground ? &screen() : nullptr,
                    frame.configuration.spec().screen.hasAlpha, composed_);
  });
  return composed_;
}

void FrameRenderer::requireGl(const Configuration& configuration) const {
  if (const std::string obstacle = geometry_.obstacle(configuration); !obstacle.empty())
    throw DeviceError(obstacle);
}

void FrameRenderer::present(const FrameContext& frame) {
  const Configuration& configuration = frame.configuration;
  const Framing framing{configuration.tile.size, configuration.controls.view,
                        configuration.controls.scene->name};
  const ToneMapping toneMapping = toneMappingOf(configuration, Alpha::Show);
  if (configuration.drawsPoints)
    return backend_.display->showPoints(pointCloud(configuration), toneMapping, framing);
  // With no window, only the buffers may be wanted.
  if (backend_.display->transport() == Transport::None && !geometry_.obstacle(configuration).empty()) return;
  requireGl(configuration);
  backend_.display->showPicture(
      [&](const cl::Image* texture) {
        DeviceArray pixels =
            post_.toneMap(post_.light(latestSample(frame)), toneMapping, configuration.tile.origin, texture);
        if (!texture) presented_ = {pixels, toneMapping, backend_.compute->commands()};
        return pixels;
      },
      framing);
}

const DeviceArray& FrameRenderer::light(const FrameContext& frame) {
  const Configuration& configuration = frame.configuration;
  requireGl(configuration);
  // GL draws points without filling `screen`, and before the first frame nothing has.
  const bool splats = configuration.drawsPoints || (samples() == 0 && !frame.paintsScreen);
  if (splats || (samples() == 0 && configuration.showsGeometry())) draw(frame, splats, [] {});
  return post_.light(latestSample(frame));
}

Bitmap FrameRenderer::readPicture(const FrameContext& frame, Alpha alpha) {
  const Configuration& configuration = frame.configuration;
  const ToneMapping toneMapping = toneMappingOf(configuration, alpha);
  const DeviceArray& mean = light(frame);
  const bool isReady = presented_ && presented_->toneMapping == toneMapping &&
                       presented_->commands == backend_.compute->commands();
  const DeviceArray pixels =
      isReady ? presented_->pixels : post_.toneMap(mean, toneMapping, configuration.tile.origin);
  Bitmap bitmap{configuration.tile.size, std::vector<std::uint8_t>(pixels.bytes())};
  backend_.compute->read(pixels, std::as_writable_bytes(std::span(bitmap.rgba)));
  if (toneMapping.alpha != Alpha::Keep) return bitmap;
  for (std::size_t i = 3; i < bitmap.rgba.size() && !bitmap.hasAlpha; i += 4)
    bitmap.hasAlpha = bitmap.rgba[i] < 255;
  return bitmap;
}

PointCloud FrameRenderer::pointCloud(const Configuration& configuration) {
  const PointsSpec& points = *configuration.spec().points;
  const Size canvas = configuration.canvas;
  PointCloud cloud{.positions = buffers_.at(points.positions).current,
                   .toClip = configuration.controls.view.toClip(canvas)};
  // The total light is fixed, so a scene looks the same at any count and size.
  const double share = static_cast<double>(canvas.height) * canvas.height /
                       std::max<std::int64_t>(1, cloud.positions.length());
  cloud.light = glm::vec3(static_cast<float>(
      std::min(kBrightestPoint, points.brightness.value(configuration.parameters) * share)));
  if (const auto color = configuration.parameters.find(points.colors);
      color != configuration.parameters.end()) {
    const std::vector<double>& rgb = color->second.numbers;
    cloud.light *= glm::vec3(rgb[0], rgb[1], rgb[2]);
  } else if (!points.colors.empty()) {
    cloud.colors = buffers_.at(points.colors).current;
  }
  return cloud;
}

}  // namespace ks
