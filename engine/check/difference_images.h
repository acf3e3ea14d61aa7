// Draws a mismatch: a grid as a picture, a list as bars. The difference is red where the buffer is wrong.
#pragma once

#include "check/comparison.h"

namespace ks {

DifferenceImages drawDifferences(const HostArray& expected, const HostArray& actual,
                                 const Mismatch& mismatch);

}  // namespace ks
