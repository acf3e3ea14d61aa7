// Draws points without GL, by adding each to its pixel in a kernel. Sums are integers, so the result does
// not depend on the order of the additions.
#pragma once

#include "render/display.h"

namespace ks {

class Splatter {
 public:
  explicit Splatter(ComputeContext& compute) : compute_(compute) {}

  static std::size_t bytesPerPixel(const Device& device);

  // Puts the cloud's light in `screen`: over what is there, or in its place.
  void draw(const PointCloud& cloud, const DeviceArray& screen, bool overBackground);

 private:
  ComputeContext& compute_;
  DeviceArray sums_;
  DeviceArray carries_;
};

}  // namespace ks
