// A stable sort on the device, of scalar keys and of the values that go with them. It only enqueues, and
// keeps a second copy of each as scratch.
#pragma once

#include <string>

#include "algorithms/reducer.h"

namespace ks {

class RadixSorter {
 public:
  static constexpr std::int64_t kMostKeys = 0xFFFF'FFFF;

  // Ascending, in place, by the lowest `bits` of each key. `values` is null or as long as `keys`.
  // Floating-point keys are ordered as by std::strong_order.
  void sort(ComputeContext& compute, const std::string& label, const DeviceArray& keys,
            const DeviceArray* values, int bits);

 private:
  DeviceArray spareKeys_;
  DeviceArray spareValues_;
  DeviceArray counts_;
  Reducer reducer_;
};

}  // namespace ks
