// Reductions and prefix sums of a buffer of any length and element type, lane by lane. The calls only
// enqueue. Integers wrap round; floating-point results repeat to the byte on one device.
#pragma once

#include <deque>
#include <string>

#include "opencl/compute_context.h"

namespace ks {

enum class Reduction { Sum, Product, Min, Max };

class Reducer {
 public:
  // Writes element 0 of `result`. An empty buffer gives the identity; Min and Max pass over NaN.
  void reduce(ComputeContext& compute, const std::string& label, Reduction reduction,
              const DeviceArray& values, const DeviceArray& result);

  // `result` may be `values` itself. If it is one element longer, that element takes the total.
  void scan(ComputeContext& compute, const std::string& label, const DeviceArray& values,
            const DeviceArray& result, bool inclusive);

 private:
  void scanByTree(ComputeContext& compute, const std::string& label, const DeviceArray& values,
                  const DeviceArray& result, bool inclusive);
  void scanLookingBack(ComputeContext& compute, const std::string& label, const DeviceArray& values,
                       const DeviceArray& result, bool inclusive);

  // Scratch for one total a tile, at each level of the tree.
  const DeviceArray& totalsAt(ComputeContext& compute, std::size_t level, const ElementType& type,
                              std::int64_t tiles);

  std::deque<DeviceArray> totals_;
  DeviceArray posts_;
  cl_uint launch_ = 0;
};

}  // namespace ks
