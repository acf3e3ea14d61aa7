// How large the numbers in a buffer of floats are, which is what a tolerance is a share of.
#pragma once

#include "check/job.h"

namespace ks {

// Magnitudes, of the numbers that are finite and not zero. A value that fills many elements, as a sentinel
// does, counts once.
struct DataSize {
  double largest = 0;
  double usual = 0;   // the largest but for a few that stand far above the rest
  double median = 0;  // to within a factor of 2
  std::int64_t values = 0;
};

DataSize sizeOfLane(const HostArray& array, int lane);
// That of its greatest lane, or 0 for integers.
double usualSizeOf(const HostArray& array);
// The greatest usual size among the buffers from which `result` may have been worked out.
double sizeOfOperands(const Buffers& buffers, const std::string& result);

}  // namespace ks
