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

void FrameRenderer::addSample(const Configuration& configuration, bool paintsScreen,
                              const std::function<void()>& runPasses) {
  post_.beforeSample(screen());
  backend_.allocator->withVertexBuffers([&] {
    runPasses();
    if (!configuration.drawsPoints) splatPoints(configuration, paintsScreen);
  });
  post_.afterSample(screen());
}

void FrameRenderer::present(const Configuration& configuration) {
  const Framing framing{configuration.tile.size, configuration.controls.view,
                        configuration.controls.scene->name};
  const ToneMapping toneMapping = toneMappingOf(configuration, Alpha::Show);
  if (configuration.drawsPoints)
    return backend_.display->showPoints(pointCloud(configuration), toneMapping, framing);
  backend_.display->showPicture(post_.toneMap(post_.light(screen()), toneMapping, configuration.tile.origin),
                                framing);
}

const DeviceArray& FrameRenderer::light(const Configuration& configuration, bool paintsScreen) {
  // GL draws points without filling `screen`, and before the first frame nothing has.
  if (configuration.drawsPoints || (samples() == 0 && !paintsScreen))
    backend_.allocator->withVertexBuffers([&] { splatPoints(configuration, paintsScreen); });
  return post_.light(screen());
}

Bitmap FrameRenderer::readPicture(const Configuration& configuration, bool paintsScreen, Alpha alpha) {
  const ToneMapping toneMapping = toneMappingOf(configuration, alpha);
  const HostArray pixels = backend_.compute->read(
      post_.toneMap(light(configuration, paintsScreen), toneMapping, configuration.tile.origin));
  const auto bytes = pixels.as<std::uint8_t>();
  Bitmap bitmap{configuration.tile.size, {bytes.begin(), bytes.end()}};
  if (toneMapping.alpha != Alpha::Keep) return bitmap;
  for (std::size_t i = 3; i < bytes.size() && !bitmap.hasAlpha; i += 4) bitmap.hasAlpha = bytes[i] < 255;
  return bitmap;
}

void FrameRenderer::splatPoints(const Configuration& configuration, bool paintsScreen) {
  if (configuration.spec().points) splatter_.draw(pointCloud(configuration), screen(), paintsScreen);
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
