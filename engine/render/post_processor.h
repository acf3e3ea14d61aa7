// Turns the light in `screen` into display bytes: averages samples, adds bloom, and maps tones.
#pragma once

#include <vector>

#include "render/display.h"

namespace ks {

// The sizes of the ever smaller pictures that bloom is made from. Both point renderers use the same.
std::vector<Size> bloomLevels(Size picture);

class PostProcessor {
 public:
  explicit PostProcessor(ComputeContext& compute) : compute_(compute) {}

  int samples() const { return samples_; }
  void restart() { samples_ = 0; }
  // Call these round the passes that draw each sample.
  void beforeSample(const DeviceArray& screen);
  void afterSample(const DeviceArray& screen);
  // The mean of the samples so far.
  const DeviceArray& light(const DeviceArray& screen) const { return samples_ > 1 ? mean_ : screen; }

  // Resamples light, on the device: a window is resized many times a second.
  void stretch(const DeviceArray& from, const DeviceArray& to);

  // Lays a Rasterizer's layer over `screen`, or with none over nothing, and smooths its edges if they are
  // jagged.
  void composite(const DeviceArray& layer, bool isJagged, const DeviceArray* screen, bool hasAlpha,
                 const DeviceArray& result);

  // Writes the `texture`, or else returns uchar4 pixels that are valid until the next call. A tile's `origin`
  // keeps the dither in step.
  DeviceArray toneMap(const DeviceArray& light, const ToneMapping& toneMapping, glm::ivec2 origin,
                      const cl::Image* texture = nullptr);

 private:
  void spreadGlow(const DeviceArray& light, const Macros& macros);

  ComputeContext& compute_;
  int samples_ = 0;
  DeviceArray mean_;
  std::vector<DeviceArray> glow_;
  DeviceArray pixels_;
};

}  // namespace ks
