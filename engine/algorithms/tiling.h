// How the reductions and the sort share out a buffer: in tiles, one to a work-item on a CPU and one to a
// work-group on a GPU.
#pragma once

#include <algorithm>
#include <bit>
#include <string>

#include "opencl/compute_context.h"
#include "opencl/kernel_style.h"
#include "opencl/launch_plan.h"

namespace ks {

struct Tiling {
  std::int64_t group = 1;
  std::int64_t tile = 1;

  // What a file's kernels would like.
  struct Wish {
    std::int64_t cpuTile;
    std::int64_t perItem;
    std::size_t localBytesPerItem;
  };

  // As many elements as fit so many of a work-item's 32-bit registers.
  static std::int64_t perItemFor(std::size_t elementBytes, std::int64_t registers) {
    return std::clamp<std::int64_t>(4 * registers / static_cast<std::int64_t>(elementBytes), 2, registers);
  }

  // The largest tiling that the `kernels` of a file allow, once built with `macros`. Local memory may shrink
  // the group too, which is always a power of two.
  static Tiling fitting(ComputeContext& compute, const std::string& file,
                        std::initializer_list<const char*> kernels, const Macros& macros, const Wish& wish) {
    if (usesCpuKernels(compute.device())) return {1, wish.cpuTile};
    for (Device device = compute.device();;) {
      const auto group = static_cast<std::int64_t>(std::bit_floor(std::min<std::uint64_t>(
          {256, device.largestGroup, device.localMemory * 7 / 8 / wish.localBytesPerItem})));
      const Tiling tiling{group, wish.perItem * group};
      const auto lowersLimit = [&](const char* name) {
        return lowerGroupLimit(device, compute.standardKernel(file, name, tiling.with(macros)), {group});
      };
      if (std::ranges::none_of(kernels, lowersLimit)) return tiling;
    }
  }

  // An empty buffer has one tile too.
  std::int64_t tilesIn(std::int64_t length) const {
    return std::max<std::int64_t>(1, (length + tile - 1) / tile);
  }

  Macros with(Macros macros) const {
    macros["KS_GROUP"] = std::to_string(group);
    macros["KS_TILE"] = std::to_string(tile);
    return macros;
  }

  void launch(ComputeContext& compute, const std::string& label, const Kernel& kernel,
              std::int64_t length) const {
    compute.launch(label, kernel, {tilesIn(length) * group}, {group});
  }
};

// The same bits, as an unsigned integer.
inline ElementType unsignedTwin(const ElementType& type) {
  const std::size_t bytes = type.scalarBytes();
  return {bytes == 1   ? Scalar::UChar
          : bytes == 2 ? Scalar::UShort
          : bytes == 4 ? Scalar::UInt
                       : Scalar::ULong,
          type.lanes};
}

}  // namespace ks
