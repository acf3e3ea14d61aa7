#include "batch/zoom_video.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "batch/frame_loop.h"
#include "batch/progress.h"
#include "deep_zoom/fractal.h"
#include "runtime/presets.h"

namespace ks {
namespace {

constexpr int kFramesPerHalving = 30;
constexpr double kWholeSetHeight = 4;
constexpr int kKeyframeSamples = 2;

double halvingsToReach(const View& view) {
  return std::log2(kWholeSetHeight / view.height.mantissa()) - static_cast<double>(view.height.exponent());
}

void requireZoomable(const RunPlan& plan) {
  const View& view = plan.controls.view;
  if (view.kind != ViewKind::Plane)
    reject({}, "--zoom-video needs a scene with 'view plane', such as mandelbrot");
  if (halvingsToReach(view) <= 0)
    reject({}, "--zoom-video starts from a height of {}, so 'view.height' must be less", kWholeSetHeight);
  if (std::max(plan.controls.size.width, plan.controls.size.height) > INT32_MAX / 2)
    reject({}, "--zoom-video takes a --size of at most {} a side", INT32_MAX / 2);
}

// Keyframe k is 2^k times as high as the last frame.
class Keyframes {
 public:
  Keyframes(const RunPlan& plan, Player& player, RunMeter& meter)
      : plan_(plan), player_(player), meter_(meter) {}

  // The picture `above` halvings short of the end.
  Bitmap frameAt(double above) {
    const auto inner = static_cast<long>(above);
    std::erase_if(held_, [&](const auto& entry) { return entry.first > inner + 1; });
    const DeviceArray& outside = keyframe(inner + 1);
    const DeviceArray& inside = keyframe(inner);

    ComputeContext& compute = player_.compute();
    const Size size = plan_.controls.size;
    compute.ensure(frame_, {Scalar::UChar, 4}, {size.width, size.height});
    Kernel& kernel = compute.standardKernel("zoom_video.cl", "cut_frame");
    kernel.with(frame_.buffer(), cl_int2{{size.width, size.height}}, outside.buffer(), inside.buffer(),
                static_cast<float>(std::exp2(static_cast<double>(inner) - above)));
    compute.launchGuarded("cut_frame", kernel, frame_.shape);
    const HostArray pixels = compute.read(frame_);
    const auto bytes = pixels.as<std::uint8_t>();
    return {size, {bytes.begin(), bytes.end()}};
  }

  Controls controlsOf(long index) const {
    Controls controls = plan_.controls;
    controls.size = {2 * controls.size.width, 2 * controls.size.height};
    controls.sizeOverridesScene = true;
    mpfr_mul_2si(controls.view.height.get(), controls.view.height.get(), index, MPFR_RNDN);
    // A limit that was set suits the end. At the start it would be spent on the inside of the set, for
    // nothing.
    if (const auto limit = controls.settings.find("iterations");
        limit != controls.settings.end() && controls.view.deep) {
      const std::int64_t atEnd = parseInteger(limit->second).value_or(1);
      const std::int64_t usual = iterationsForDepth(controls.view);
      limit->second = std::to_string(
          std::min(atEnd, std::max(usual, usual * atEnd / iterationsForDepth(plan_.controls.view))));
    }
    return controls;
  }

  int samples() const { return plan_.samples > 0 ? plan_.samples : kKeyframeSamples; }

 private:
  const DeviceArray& keyframe(long index) {
    if (held_.contains(index)) return held_.at(index);
    player_.apply(controlsOf(index));
    FrameLoop{.end = 1, .samples = samples(), .meter = &meter_}.run(player_);
    const Bitmap bitmap = player_.readPicture();
    const auto bytes = std::as_bytes(std::span(bitmap.rgba));
    const HostArray pixels{
        {Scalar::UChar, 4}, {bitmap.size.width, bitmap.size.height}, {bytes.begin(), bytes.end()}};
    const DeviceArray& array = held_[index] = player_.compute().allocate(pixels.type, pixels.shape);
    player_.compute().write(array, pixels);
    return array;
  }

  const RunPlan& plan_;
  Player& player_;
  RunMeter& meter_;
  std::map<long, DeviceArray> held_;
  DeviceArray frame_;
};

}  // namespace

int usualZoomLength(const RunPlan& plan) {
  requireZoomable(plan);
  return 1 + static_cast<int>(std::ceil(kFramesPerHalving * halvingsToReach(plan.controls.view)));
}

void renderZoomVideo(const RunPlan& plan, Film& film, Player& player, RunMeter& meter) {
  const View& end = plan.controls.view;
  const auto heightAt = [&](int frame) {
    return halvingsToReach(end) * (1 - frame / (plan.filmLength - 1.0));
  };
  Keyframes keyframes(plan, player, meter);
  player.apply(keyframes.controlsOf(static_cast<long>(heightAt(plan.firstFrame)) + 1));
  if (player.usage().moves)
    reject({}, "--zoom-video reuses its pictures, so it needs a scene that stands still");

  Configuration described = player.configuration();
  described.controls = plan.controls;
  described.canvas = plan.controls.size;
  Preset preset = presetOfPicture(described, 1, keyframes.samples(), kFixedDt);

  Progress progress("frame", *plan.endFrame - plan.firstFrame);
  for (int frame = plan.firstFrame; frame < *plan.endFrame; ++frame) {
    const double above = heightAt(frame);
    BigReal height = end.height * BigReal(std::exp2(above - std::floor(above)));
    mpfr_mul_2si(height.get(), height.get(), static_cast<long>(above), MPFR_RNDN);
    preset.view["height"] = height.text();
    preset.zoom = ZoomFrame{end.height.text(), frame, plan.filmLength};
    preset.title =
        fmt::format("Frame {} of {} in a zoom to a height of {}", frame, plan.filmLength, end.height.text());
    if (!film.keeps(frame, preset)) film.add(frame, keyframes.frameAt(above), preset);
    progress.step();
  }
  film.finish();
}

void renderZoomFrame(RunPlan plan, const Preset& preset, Film& film, Player& player, RunMeter& meter) {
  const ZoomFrame& zoom = preset.zoom.value();
  plan.controls.view.set("height", zoom.endHeight, preset.locate("zoom.height"));
  requireZoomable(plan);
  plan.firstFrame = zoom.frame;
  plan.endFrame = zoom.frame + 1;
  plan.filmLength = zoom.length;
  renderZoomVideo(plan, film, player, meter);
}

}  // namespace ks
