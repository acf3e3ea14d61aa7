#include "algorithms/fft_plan.h"

#include <algorithm>
#include <array>
#include <bit>

#include "opencl/kernel_style.h"

namespace ks {
namespace {

constexpr std::array<int, 4> kFftPrimes{7, 5, 3, 2};
constexpr std::int64_t kCpuFftLanes = 8;

// Divides out the small primes, largest first, and returns them.
std::vector<int> takeSmallFactors(std::int64_t& number) {
  std::vector<int> factors;
  for (const int prime : kFftPrimes) {
    for (; number % prime == 0; number /= prime) factors.push_back(prime);
  }
  return factors;
}

// As few factors as will do, none above `most`, and about equal.
std::vector<std::int64_t> balancedFactors(std::int64_t number, std::int64_t most) {
  const std::vector<int> primes = takeSmallFactors(number);
  for (std::size_t count = 1;; ++count) {
    std::vector<std::int64_t> factors(count, 1);
    for (const int prime : primes) *std::ranges::min_element(factors) *= prime;
    if (std::ranges::max(factors) <= std::max<std::int64_t>(most, kFftPrimes[0])) return factors;
  }
}

std::vector<int> stageRadices(std::int64_t points, int largest) {
  const std::int64_t twos = points & -points;
  std::vector<int> radices;
  if (twos > 1) {
    for (const std::int64_t radix : balancedFactors(twos, largest))
      radices.push_back(static_cast<int>(radix));
  }
  std::int64_t odd = points / twos;
  for (const int prime : takeSmallFactors(odd)) radices.push_back(prime);
  return radices;
}

std::vector<FftPass> planForCpu(const Device& device, std::int64_t pointBytes, const FftAxis& axis) {
  constexpr std::uint64_t kSecondLevelCache = 256 << 10;  // also keeps a pass within the kernel's 8 stages
  // Two copies of the points. A few long lines are cut up as well, to fill the lanes.
  std::int64_t most = static_cast<std::int64_t>(std::min(device.localMemory, kSecondLevelCache)) /
                      (2 * kCpuFftLanes * pointBytes);
  if (axis.outer * axis.inner < kCpuFftLanes) most = std::min<std::int64_t>(most, 256);
  std::vector<FftPass> passes;
  for (const std::int64_t points : balancedFactors(axis.length, most))
    passes.push_back({points, stageRadices(points, 8), kCpuFftLanes});
  return passes;
}

// A power of two, and at least 1.
std::int64_t lanesUpTo(std::int64_t most) {
  return static_cast<std::int64_t>(
      std::bit_floor(static_cast<std::uint64_t>(std::max<std::int64_t>(1, most))));
}

std::vector<FftPass> planForGpu(const Device& device, std::int64_t pointBytes, const FftAxis& axis) {
  constexpr int kLargestRadix = 16;
  constexpr std::int64_t kMostLanes = 16;
  // Across lines, narrow reads waste some bandwidth; but down to two lanes, a second pass would waste more.
  constexpr std::int64_t kFewestLanes = 2;
  const std::int64_t largestGroup = std::min<std::int64_t>(256, device.largestGroup);
  // Points that a work-group can hold, in padded local memory and in its registers.
  const std::int64_t room = std::min(static_cast<std::int64_t>(device.localMemory) / pointBytes * 16 / 17,
                                     largestGroup * kLargestRadix);
  const bool along = axis.inner == 1 && axis.length <= room;

  std::vector<FftPass> passes;
  for (const std::int64_t points : balancedFactors(axis.length, along ? room : room / kFewestLanes)) {
    FftPass pass{.points = points, .radices = stageRadices(points, kLargestRadix), .along = along};
    const std::int64_t lanesWanted =
        along ? 1 : lanesUpTo(std::min({room / points, kMostLanes, largestGroup}));
    pass.workers = std::min(points / std::ranges::max(pass.radices), largestGroup / lanesWanted);
    // Short transforms share a group, to fill it.
    const std::int64_t lanesToFill = std::min<std::int64_t>(128, largestGroup) / pass.workers;
    pass.lanes = lanesUpTo(std::min(std::max(lanesWanted, lanesToFill), room / points));
    passes.push_back(std::move(pass));
  }
  return passes;
}

}  // namespace

bool isSmoothLength(std::int64_t length) {
  takeSmallFactors(length);
  return length == 1;
}

std::int64_t workingLength(std::int64_t length) {
  if (isSmoothLength(length)) return length;
  // Mostly twos, whose stages are the fastest.
  const auto needed = static_cast<std::uint64_t>(2 * length - 1);
  std::uint64_t best = std::bit_ceil(needed);
  for (const std::uint64_t odd : {3, 5, 7})
    best = std::min(best, odd * std::bit_ceil((needed + odd - 1) / odd));
  return static_cast<std::int64_t>(best);
}

std::vector<FftPass> planFftPasses(const Device& device, Scalar real, const FftAxis& axis) {
  const auto pointBytes = static_cast<std::int64_t>(ElementType{real, 2}.bytes());
  return usesCpuKernels(device) ? planForCpu(device, pointBytes, axis) : planForGpu(device, pointBytes, axis);
}

}  // namespace ks
