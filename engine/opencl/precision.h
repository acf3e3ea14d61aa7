// What ties the host to kernels/include/real.h.
#pragma once

#include "opencl/program.h"

namespace ks {

// REALS_IN_LINE in the kernels.
inline std::int64_t realsInLine(Scalar real) {
  return real == Scalar::Double ? 8 : 16;
}

// `macros`, and the one that makes `real` a float or a double.
inline Macros withPrecision(Scalar real, Macros macros = {}) {
  if (real == Scalar::Double) macros["KS_REAL_DOUBLE"] = "1";
  return macros;
}

}  // namespace ks
