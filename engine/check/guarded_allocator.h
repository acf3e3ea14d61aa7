// Puts buffers between guard zones: known bytes that no kernel should touch.
// The bytes read as NaN, so a stray read of floats shows too.
#pragma once

#include <map>

#include "render/allocator.h"

namespace ks {

class GuardedAllocator : public Allocator {
 public:
  using Allocator::Allocator;

  DeviceArray allocate(const ElementType& type, const Shape& shape) override;

  // The index of the nearest element outside the array that has been written, if any.
  std::optional<std::int64_t> strayWrite(const DeviceArray& array);
  // Makes every guard zone whole again.
  void mend();

 private:
  struct Guarded {
    std::weak_ptr<cl::Buffer> inner;
    cl::Buffer whole;
    std::size_t innerBytes = 0;
    std::vector<std::byte> pattern;
  };

  void fill(const Guarded& guarded);

  std::map<cl_mem, Guarded> guarded_;
  std::uint32_t allocations_ = 0;
};

}  // namespace ks
