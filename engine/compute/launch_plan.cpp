#include "compute/launch_plan.h"

#include <algorithm>
#include <numeric>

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
  for (std::size_t d = 0; d < range.size(); ++d) group[d] = std::gcd(group[d], range[d]);
  return {Shape(range.size(), 0), range, device.isCpu() ? group : Shape{}};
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
      // PoCL compiles again for each new group size, so on a CPU every remainder uses the same one.
      extend(launch, range[d] - remainder, remainder, device.isCpu() ? 1 : remainder);
    }
    launches = std::move(longer);
  }
  return launches;
}

}  // namespace

bool groupFits(const Device& device, const Kernel& kernel, const Shape& group) {
  for (std::size_t d = 0; d < group.size(); ++d) {
    if (group[d] < 1 || group[d] > static_cast<std::int64_t>(device.largestGroupExtents.at(d))) return false;
  }
  return elementCount(group) <= static_cast<std::int64_t>(std::min(kernel.largestGroup, device.largestGroup));
}

Shape usualGroup(const Device& device, const Kernel& kernel, std::size_t dimensions) {
  Shape group = device.isCpu() ? Shape{64} : dimensions == 1 ? Shape{256} : Shape{16, 8};
  group.resize(dimensions, 1);
  while (!groupFits(device, kernel, group) && elementCount(group) > 1) *std::ranges::max_element(group) /= 2;
  return group;
}

std::vector<Launch> planLaunches(const Device& device, const Kernel& kernel, const Shape& range,
                                 const Shape& group) {
  if (std::ranges::any_of(range, [](std::int64_t extent) { return extent <= 0; })) return {};
  if (!group.empty()) return {roundedUp(range, group)};
  if (!kernel.requiredGroup.empty()) return {roundedUp(range, kernel.requiredGroup)};
  const Shape usual = usualGroup(device, kernel, range.size());
  if (kernel.asksForGlobalSize) return {undivided(device, range, usual)};
  return bodyAndRemainders(device, range, usual);
}

}  // namespace ks
