#include "check/guarded_allocator.h"

#include <algorithm>
#include <cstring>

namespace ks {
namespace {

// A multiple of any device's alignment for sub-buffers, and more than a row of a small picture.
constexpr std::size_t kGuardBytes = 64 << 10;

// A signalling NaN as a float, which arithmetic changes, so that `+=` leaves a mark. It differs between
// buffers, so that a copy from one guard zone to another does too.
std::vector<std::byte> guardPattern(std::uint32_t serial) {
  const std::vector<std::uint32_t> words(kGuardBytes / 4, 0x7FA5A500 + 1 + serial % 250);
  const auto bytes = std::as_bytes(std::span(words));
  return {bytes.begin(), bytes.end()};
}

}  // namespace

DeviceArray GuardedAllocator::allocate(const ElementType& type, const Shape& shape) {
  DeviceArray array{type, shape};
  const std::size_t bytes = std::max(array.bytes(), type.bytes());
  if (type.image || bytes + 2 * kGuardBytes > compute().device().largestBuffer)
    return Allocator::allocate(type, shape);

  std::erase_if(guarded_, [](const auto& entry) { return entry.second.inner.expired(); });
  cl::Buffer whole(compute().context(), CL_MEM_READ_WRITE, bytes + 2 * kGuardBytes);
  const cl_buffer_region region{kGuardBytes, bytes};
  array.storage = std::make_shared<cl::Buffer>(
      whole.createSubBuffer(CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region));
  fill(guarded_[array.handle()] = {array.storage, whole, bytes, guardPattern(allocations_++)});
  return array;
}

void GuardedAllocator::fill(const Guarded& guarded) {
  for (const std::size_t start : {std::size_t{0}, kGuardBytes + guarded.innerBytes})
    compute().queue().enqueueWriteBuffer(guarded.whole, CL_TRUE, start, kGuardBytes, guarded.pattern.data());
}

void GuardedAllocator::mend() {
  for (const auto& entry : guarded_) fill(entry.second);
}

std::optional<std::int64_t> GuardedAllocator::strayWrite(const DeviceArray& array) {
  const auto found = guarded_.find(array.handle());
  if (found == guarded_.end()) return std::nullopt;
  const Guarded& guarded = found->second;
  std::vector<std::byte> zone(kGuardBytes);
  const auto isWhole = [&](std::size_t start) {
    compute().queue().enqueueReadBuffer(guarded.whole, CL_TRUE, start, kGuardBytes, zone.data());
    return std::memcmp(zone.data(), guarded.pattern.data(), kGuardBytes) == 0;
  };
  const auto element = static_cast<std::int64_t>(array.type.bytes());
  if (!isWhole(kGuardBytes + guarded.innerBytes)) {
    const auto after = std::mismatch(zone.begin(), zone.end(), guarded.pattern.begin()).first - zone.begin();
    return (static_cast<std::int64_t>(guarded.innerBytes) + after) / element;
  }
  if (isWhole(0)) return std::nullopt;
  const auto before =
      std::mismatch(zone.rbegin(), zone.rend(), guarded.pattern.rbegin()).first - zone.rbegin();
  return -1 - before / element;
}

}  // namespace ks
