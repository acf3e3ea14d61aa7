// Scaling by a power of two without a call to ldexp, which would cost more than the arithmetic around it.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace ks {

// The power is a whole number. Far outside a double's range, it saturates.
inline double timesPowerOfTwo(double x, double power) {
  const auto biased = static_cast<std::int64_t>(std::min(power, 1000.0)) + 1023;
  return power < -900 ? 0 : x * std::bit_cast<double>(biased << 52);
}

}  // namespace ks
