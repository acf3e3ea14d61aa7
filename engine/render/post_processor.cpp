#include "render/post_processor.h"

#include "opencl/kernel_style.h"

namespace ks {
namespace {

constexpr const char* kToneMapFile = "tone_map.cl";
const ElementType kLightType{Scalar::Float, 4};

cl_int2 extentOf(const DeviceArray& array) {
  return {{static_cast<cl_int>(array.shape[0]), static_cast<cl_int>(array.shape[1])}};
}

}  // namespace

std::vector<Size> bloomLevels(Size picture) {
  std::vector<Size> levels{{(picture.width + 3) / 4, (picture.height + 3) / 4}};
  while (levels.back().height > 12)
    levels.push_back({(levels.back().width + 1) / 2, (levels.back().height + 1) / 2});
  return levels;
}

void PostProcessor::beforeSample(const DeviceArray& screen) {
  // Not until there is a second sample, so that moving scenes pay nothing.
  if (samples_ != 1) return;
  compute_.ensure(mean_, screen.type, screen.shape);
  compute_.copy(screen, mean_);
}

void PostProcessor::afterSample(const DeviceArray& screen) {
  if (++samples_ == 1) return;
  Kernel& average = compute_.standardKernel(kToneMapFile, "average");
  compute_.launchGuarded("average",
                         average.with(mean_.buffer(), screen.buffer(), extentOf(screen), 1.0F / samples_),
                         screen.shape);
}

void PostProcessor::stretch(const DeviceArray& from, const DeviceArray& to) {
  Kernel& kernel = compute_.standardKernel(kToneMapFile, "stretch");
  compute_.launchGuarded("stretch", kernel.with(to.buffer(), extentOf(to), from.buffer(), extentOf(from)),
                         to.shape);
}

void PostProcessor::composite(const DeviceArray& layer, bool isJagged, const DeviceArray* screen,
                              bool hasAlpha, const DeviceArray& result) {
  Kernel& kernel = compute_.standardKernel("composite.cl", isJagged ? "smooth_and_composite" : "composite");
  kernel.with(result.buffer(), (screen ? *screen : result).buffer(), cl_int{screen != nullptr},
              cl_int{hasAlpha}, layer.buffer(), extentOf(layer));
  compute_.launchGuarded("composite", kernel,
                         {isJagged ? (layer.shape[0] + 3) / 4 : layer.shape[0], layer.shape[1]});
}

DeviceArray PostProcessor::toneMap(const DeviceArray& light, const ToneMapping& toneMapping,
                                   glm::ivec2 origin, const cl::Image* texture) {
  if (!texture) compute_.ensure(pixels_, {Scalar::UChar, 4}, light.shape);
  const cl::Memory& target = texture ? static_cast<const cl::Memory&>(*texture) : pixels_.buffer();
  const Macros macros = texture ? Macros{{"KS_TO_TEXTURE", "1"}} : Macros{};
  const auto curve = static_cast<cl_int>(toneMapping.curve);
  const cl_int2 corner{{origin.x, origin.y}};
  if (toneMapping.alpha) {
    Kernel& kernel = compute_.standardKernel(kToneMapFile, "tone_map_with_alpha", macros);
    kernel.with(target, light.buffer(), extentOf(light), toneMapping.exposure, curve, corner,
                cl_int{toneMapping.alpha == Alpha::Keep});
    compute_.launchGuarded("tone_map", kernel, light.shape);
    return pixels_;
  }
  if (toneMapping.bloom > 0) spreadGlow(light, macros);
  const DeviceArray& glow = toneMapping.bloom > 0 ? glow_.front() : light;
  Kernel& kernel = compute_.standardKernel(kToneMapFile, "tone_map", macros);
  kernel.with(target, light.buffer(), extentOf(light), glow.buffer(), extentOf(glow), toneMapping.exposure,
              toneMapping.bloom, curve, corner);
  // On a CPU each work-item takes a row.
  if (usesCpuKernels(compute_.device()))
    compute_.launch("tone_map", kernel, {1, light.shape[1]}, {1, 4});
  else
    compute_.launchGuarded("tone_map", kernel, light.shape);
  return pixels_;
}

void PostProcessor::spreadGlow(const DeviceArray& light, const Macros& macros) {
  const auto resample = [&](const char* name, const DeviceArray& to, const DeviceArray& from) {
    Kernel& kernel = compute_.standardKernel(kToneMapFile, name, macros);
    compute_.launchGuarded("bloom", kernel.with(to.buffer(), extentOf(to), from.buffer(), extentOf(from)),
                           to.shape);
  };
  const cl_int2 extent = extentOf(light);
  const std::vector<Size> levels = bloomLevels({extent.s[0], extent.s[1]});
  glow_.resize(levels.size());
  for (std::size_t i = 0; i < levels.size(); ++i) {
    compute_.ensure(glow_[i], kLightType, {levels[i].width, levels[i].height});
    resample(i == 0 ? "quarter" : "halve", glow_[i], i == 0 ? light : glow_[i - 1]);
  }
  for (std::size_t i = levels.size() - 1; i > 0; --i) resample("blend_coarser", glow_[i - 1], glow_[i]);
}

}  // namespace ks
