#include "opencl/device_peaks.h"

#include <algorithm>
#include <bit>

#include "opencl/kernel_style.h"
#include "opencl/launch_plan.h"
#include "opencl/precision.h"

namespace ks {
namespace {

// What one timed launch should take. Both are far too short for any driver's watchdog.
constexpr double kShortestTrialSeconds = 0.015;
constexpr double kLongestTrialSeconds = 0.2;

template <typename Work>
double secondsOnDevice(ComputeContext& compute, const Work& work) {
  compute.finish();
  const Stopwatch watch;
  work();
  compute.finish();
  return watch.elapsedMs() / 1000;
}

// Work a second, at best. The amount grows until it takes long enough to time, so a slow device gets little.
template <typename Work>
double bestRate(ComputeContext& compute, std::int64_t amount, std::int64_t most, const Work& work) {
  constexpr int kTries = 5;
  const auto seconds = [&] { return secondsOnDevice(compute, [&] { work(amount); }); };
  seconds();                    // some drivers compile, or allocate, at the first launch
  const auto bestOfTwo = [&] {  // one slow run may be a hiccup
    const double first = seconds();
    return std::min(first, seconds());
  };
  // The first amount is next to nothing, so it shows the cost of a launch, which the work must drown.
  const double enough = std::clamp(20 * bestOfTwo(), kShortestTrialSeconds, kLongestTrialSeconds);
  while (amount < most && bestOfTwo() < enough) amount *= 2;
  double best = seconds();
  for (int i = 1; i < kTries; ++i) best = std::min(best, seconds());
  return static_cast<double>(amount) / best;
}

}  // namespace

double measureFlops(ComputeContext& compute, Scalar real) {
  constexpr std::int64_t kMostTurns = 1 << 24;
  const Device& device = compute.device();
  // Where a work-item has vector registers, six chains of a cache line each fill twelve of AVX2's sixteen.
  const bool vectors =
      usesCpuKernels(device) && device.handle.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>() > 1;
  const int chains = vectors ? 6 : 8;
  const int steps = vectors ? 4 : 32;
  const std::int64_t lanes = vectors ? realsInLine(real) : 1;
  Macros macros{{"KS_CHAINS", std::to_string(chains)}, {"KS_STEPS", std::to_string(steps)}};
  if (vectors) macros["KS_VECTORS"] = "1";
  Kernel& kernel = compute.standardKernel("peak.cl", "multiply_add", withPrecision(real, macros));
  const Shape group = vectors ? Shape{1} : usualGroup(device, kernel, 1);
  const std::int64_t items = group[0] * device.computeUnits * 16;
  const DeviceArray results = compute.allocate({real}, {items * lanes});
  const double turnsPerSecond = bestRate(compute, 1, kMostTurns, [&](std::int64_t turns) {
    compute.launch("peak", kernel.with(results.buffer(), 0.5f, static_cast<cl_int>(turns)), {items}, group);
  });
  return turnsPerSecond * static_cast<double>(2 * items * lanes * chains * steps);
}

Bandwidth measureBandwidth(ComputeContext& compute, bool withHost) {
  const ElementType piece{Scalar::Float, 4};
  constexpr std::int64_t kFewestBytes = 1 << 16;
  constexpr std::int64_t kMostThroughHost = 64 << 20;
  const Device& device = compute.device();
  // Far larger than any cache.
  const std::uint64_t wanted = device.sharesHostMemory ? 1 << 27 : 1 << 30;
  const auto most =
      static_cast<std::int64_t>(std::bit_floor(std::min({wanted, device.largestBuffer, device.memory / 8})));
  const DeviceArray from = compute.allocate(piece, {most / 16});
  const DeviceArray to = compute.allocate(piece, {most / 16});
  compute.zero(from);
  compute.zero(to);

  Kernel& copy = compute.standardKernel("peak.cl", "copy", {{"KS_CHAINS", "1"}, {"KS_STEPS", "1"}});
  const Shape group = usualGroup(device, copy, 1);
  const double copied = bestRate(compute, kFewestBytes, most, [&](std::int64_t bytes) {
    compute.launch("copy", copy.with(from.buffer(), to.buffer()), {bytes / 16}, group);
  });

  if (!withHost) return {.onDevice = 2 * copied};

  std::vector<std::byte> host(std::min(most, kMostThroughHost));
  const cl::CommandQueue& queue = compute.queue();
  const double sent = bestRate(compute, kFewestBytes, std::ssize(host), [&](std::int64_t bytes) {
    queue.enqueueWriteBuffer(to.buffer(), CL_TRUE, 0, bytes, host.data());
  });
  const double fetched = bestRate(compute, kFewestBytes, std::ssize(host), [&](std::int64_t bytes) {
    queue.enqueueReadBuffer(from.buffer(), CL_TRUE, 0, bytes, host.data());
  });
  return {.onDevice = 2 * copied, .toDevice = sent, .toHost = fetched};
}

}  // namespace ks
