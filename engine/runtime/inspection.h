// A look into a buffer of any size. The device does the reducing; a few kilobytes come back.
#pragma once

#include <kernelscope/player.h>

#include <optional>
#include <vector>

#include "opencl/compute_context.h"
#include "runtime/configuration.h"

namespace ks {

struct Statistics {
  static constexpr int kBins = 64;

  double minimum = 0;  // of the finite numbers, like the histogram
  double maximum = 0;
  std::uint64_t nans = 0;
  std::uint64_t infinities = 0;
  std::vector<std::uint32_t> histogram;
};

// Of one lane, or of all if none is given.
Statistics summarize(ComputeContext& compute, const DeviceArray& array, std::optional<int> lane);

// The buffer as a grid of at most `side` by `side` elements. A list is folded into a square.
struct Overview {
  HostArray elements;
  std::int64_t width = 0;  // of the whole grid
  std::int64_t skip = 1;
};
Overview overviewOf(ComputeContext& compute, const DeviceArray& array, int side);

struct InspectionQuery {
  static constexpr int kRows = 16;

  std::string buffer;
  std::optional<int> lane;
  std::int64_t firstRow = 0;
  bool wantsOverview = false;
  std::optional<glm::ivec2> pixel;

  bool operator==(const InspectionQuery&) const = default;
};

struct Inspection {
  InspectionQuery query;
  BufferLayout layout;
  Statistics statistics;
  HostArray rows;
  Overview overview;
  std::vector<std::pair<std::string, HostArray>> atPixel;  // from each buffer with one element a pixel
};

Inspection inspect(Player& player, const InspectionQuery& query);

}  // namespace ks
