// A work-item counts ROWS rows of LANES pixels. On a GPU that is one pixel. A CPU needs explicit vectors, and
// two of them in flight to hide the latency of each step.
#pragma once

#define CPU_LANES 16
#include "lanes.h"

#define ROWS (LANES > 1 ? 2 : 1)
#define EACH_ROW _Pragma("unroll") for (int row = 0; row < ROWS; ++row)
#define INLINE static inline __attribute__((always_inline))
