#include "runtime/developer.h"

#include "compute/kernel_style.h"

namespace ks {
namespace {

constexpr const char* kDevelopFile = "develop.cl";
constexpr ElementType kLightType{Scalar::Float, 4};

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

void Developer::beforeSample(const DeviceArray& screen) {
  // Not until there is a second sample, so that moving scenes pay nothing.
  if (samples_ != 1) return;
  compute_.ensure(mean_, screen.type, screen.shape);
  compute_.copy(screen, mean_);
}

void Developer::afterSample(const DeviceArray& screen) {
  if (++samples_ == 1) return;
  Kernel& average = compute_.standardKernel(kDevelopFile, "average");
  compute_.launchGuarded("average",
                         average.with(mean_.buffer(), screen.buffer(), extentOf(screen), 1.0F / samples_),
                         screen.shape);
}

const DeviceArray& Developer::develop(const DeviceArray& light, const Look& look, glm::ivec2 origin) {
  compute_.ensure(pixels_, {Scalar::UChar, 4}, light.shape);
  if (look.bloom > 0) spreadGlow(light);
  const DeviceArray& glow = look.bloom > 0 ? glow_.front() : light;
  const cl_int filmic = look.tonemap == Tonemap::Filmic;
  Kernel& kernel = compute_.standardKernel(kDevelopFile, "develop");
  kernel.with(pixels_.buffer(), light.buffer(), extentOf(light), glow.buffer(), extentOf(glow), look.exposure,
              look.bloom, filmic, cl_int2{{origin.x, origin.y}});
  // On a CPU each work-item takes a row.
  if (usesCpuKernels(compute_.device()))
    compute_.launch("develop", kernel, {1, light.shape[1]}, {1, 4});
  else
    compute_.launchGuarded("develop", kernel, light.shape);
  return pixels_;
}

void Developer::spreadGlow(const DeviceArray& light) {
  const auto resample = [&](const char* name, const DeviceArray& to, const DeviceArray& from) {
    Kernel& kernel = compute_.standardKernel(kDevelopFile, name);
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
