#include "opencl/launch_plan.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "opencl/kernel_style.h"

namespace ks {
namespace {

Launch roundedUp(const Shape& range, Shape group) {
  group.resize(range.size(), 1);
  Launch launch{Shape(range.size(), 0), range, group};
  for (std::size_t d = 0; d < range.size(); ++d)
    launch.global[d] = (range[d] + group[d] - 1) / group[d] * group[d];
  return launch;
}

// One launch, so that get_global_size() is the whole range.
Launch undivided(const Device& device, const Shape& range, Shape group) {
  if (isOclgrind(device)) {
    // It would choose groups of one, where a GPU's driver takes the largest that divide the range.
    for (std::size_t d = 0; d < range.size(); ++d) {
      while (range[d] % group[d] != 0) --group[d];
    }
    return {Shape(range.size(), 0), range, group};
  }
  for (std::size_t d = 0; d < range.size(); ++d) group[d] = std::gcd(group[d], range[d]);
  return {Shape(range.size(), 0), range, quirks::compilesForEachGroupSize(device) ? group : Shape{}};
}

// Whole groups first, then what is left over along each dimension, at an offset.
std::vector<Launch> bodyAndRemainders(const Device& device, const Shape& range, const Shape& group) {
  std::vector<Launch> launches(1);
  for (std::size_t d = 0; d < range.size(); ++d) {
    const std::int64_t remainder = range[d] % group[d];
    std::vector<Launch> longer;
    const auto extend = [&](Launch launch, std::int64_t offset, std::int64_t extent, std::int64_t side) {
      launch.offset.push_back(offset);
      launch.global.push_back(extent);
      launch.group.push_back(side);
      if (extent > 0) longer.push_back(std::move(launch));
    };
    for (const Launch& launch : launches) {
      extend(launch, 0, range[d] - remainder, group[d]);
      extend(launch, range[d] - remainder, remainder,
             quirks::compilesForEachGroupSize(device) ? 1 : remainder);
    }
    launches = std::move(longer);
  }
  return launches;
}

// Into bands of whole groups along dimension `d`, and those that are still too large along the one before.
void splitAlong(const Launch& whole, std::size_t d, double mostItems, std::vector<Launch>& parts) {
  const auto items = static_cast<double>(elementCount(whole.global));
  if (items <= mostItems) return parts.push_back(whole);
  const std::int64_t side = whole.group.empty() ? 1 : whole.group[d];
  const std::int64_t groups = whole.global[d] / side;
  const std::int64_t band =
      side * std::max<std::int64_t>(1, static_cast<std::int64_t>(groups * mostItems / items));
  for (std::int64_t done = 0; done < whole.global[d]; done += band) {
    Launch part = whole;
    part.offset[d] += done;
    part.global[d] = std::min(band, whole.global[d] - done);
    if (d == 0)
      parts.push_back(std::move(part));
    else
      splitAlong(part, d - 1, mostItems, parts);
  }
}

}  // namespace

bool groupFits(const Device& device, const Kernel& kernel, const Shape& group) {
  for (std::size_t d = 0; d < group.size(); ++d) {
    if (group[d] < 1 || group[d] > static_cast<std::int64_t>(device.largestGroupExtents.at(d))) return false;
  }
  return elementCount(group) <= static_cast<std::int64_t>(std::min(kernel.largestGroup, device.largestGroup));
}

Shape grantedGroup(const Device& device, const Kernel& kernel, const Shape& group) {
  constexpr std::int64_t kLargestOnAnyGpu = 1024;  // more is a mistake, and not a choice for another device
  if (group.empty()) return kernel.requiredGroup;
  if (!kernel.isGroupBlind || std::ranges::min(group) < 1 || elementCount(group) > kLargestOnAnyGpu)
    return group;
  Shape granted = group;
  while (!groupFits(device, kernel, granted) && elementCount(granted) > 1) {
    // The last of the longest sides, to keep rows whole. It must go on dividing the range.
    std::int64_t& side = *std::max_element(granted.rbegin(), granted.rend());
    side = side % 2 == 0 ? side / 2 : 1;
  }
  return granted;
}

Shape usualGroup(const Device& device, const Kernel& kernel, std::size_t dimensions) {
  Shape group = device.isCpu() ? Shape{64} : dimensions == 1 ? Shape{256} : Shape{16, 8};
  group.resize(dimensions, 1);
  while (!groupFits(device, kernel, group) && elementCount(group) > 1) *std::ranges::max_element(group) /= 2;
  return group;
}

bool lowerGroupLimit(Device& device, const Kernel& kernel, const Shape& group) {
  const auto items = static_cast<std::size_t>(elementCount(group));
  if (items <= 1 || items > device.largestGroup || groupFits(device, kernel, group)) return false;
  device.largestGroup = std::bit_floor(std::clamp<std::size_t>(kernel.largestGroup, 1, items / 2));
  return true;
}

std::vector<Launch> planLaunches(const Device& device, const Kernel& kernel, const Shape& range,
                                 const Shape& group) {
  if (std::ranges::any_of(range, [](std::int64_t extent) { return extent <= 0; })) return {};
  if (Shape granted = grantedGroup(device, kernel, group); !granted.empty()) {
    Launch launch = roundedUp(range, group.empty() ? granted : group);
    granted.resize(range.size(), 1);
    launch.group = std::move(granted);
    return {launch};
  }
  const Shape usual = usualGroup(device, kernel, range.size());
  if (kernel.asksForGlobalSize) return {undivided(device, range, usual)};
  return bodyAndRemainders(device, range, usual);
}

double mostStepsOfLaunch(const Device& device) {
  if (device.isCpu()) return 0x1p30;
  const bool isAmd = device.vendor == "AMD" || device.vendor.starts_with("Advanced Micro");
  // A compute unit is 128 lanes at NVIDIA and 64 or more at AMD. Intel counts each unit of 8 or more.
  const double lanes = device.isNvidia() ? 128 : isAmd ? 64 : 8;
  constexpr double kSeconds = 0.1;
  constexpr double kCyclesPerStep = 32;
  constexpr unsigned kSlowestMegahertz = 500;  // some drivers report 0
  return kSeconds * 1e6 * std::max(kSlowestMegahertz, device.megahertz) * std::max(1U, device.computeUnits) *
         lanes / kCyclesPerStep;
}

std::vector<Launch> splitLongLaunch(const std::vector<Launch>& launches, double stepsPerItem,
                                    double mostSteps) {
  std::vector<Launch> parts;
  for (const Launch& whole : launches)
    splitAlong(whole, whole.global.size() - 1, mostSteps / stepsPerItem, parts);
  return parts;
}

}  // namespace ks
