// How the reductions and the sort share out a buffer: in tiles, one to a work-item on a CPU and one to a
// work-group on a GPU.
#pragma once

#include <algorithm>
#include <bit>
#include <string>

#include "compute/compute_context.h"
#include "compute/kernel_style.h"

namespace ks {

struct Tiling {
  std::int64_t group = 1;
  std::int64_t tile = 1;

  // `localBytesPerItem` may shrink the group, which is always a power of two.
  static Tiling on(const Device& device, std::int64_t cpuTile, std::size_t localBytesPerItem) {
    if (usesCpuKernels(device)) return {1, cpuTile};
    const auto group = static_cast<std::int64_t>(std::bit_floor(
        std::min<std::uint64_t>({256, device.largestGroup, device.localMemory / (2 * localBytesPerItem)})));
    return {group, 8 * group};
  }

  // An empty buffer has one tile too.
  std::int64_t tilesIn(std::int64_t length) const {
    return std::max<std::int64_t>(1, (length + tile - 1) / tile);
  }

  Macros macros() const { return {{"KS_GROUP", std::to_string(group)}, {"KS_TILE", std::to_string(tile)}}; }

  void launch(ComputeContext& compute, const std::string& label, const Kernel& kernel,
              std::int64_t length) const {
    compute.launch(label, kernel, {tilesIn(length) * group}, {group});
  }
};

// The same bits, as an unsigned integer.
inline ElementType unsignedTwin(ElementType type) {
  const std::size_t bytes = type.scalarBytes();
  type.scalar = bytes == 1   ? Scalar::UChar
                : bytes == 2 ? Scalar::UShort
                : bytes == 4 ? Scalar::UInt
                             : Scalar::ULong;
  return type;
}

}  // namespace ks
