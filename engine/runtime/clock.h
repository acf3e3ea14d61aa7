// Where a simulation stands in time.
#pragma once

#include <kernelscope/controls.h>

#include <cmath>

namespace ks {

struct Clock {
  std::uint32_t framesRun = 0;
  double time = 0;        // at the start of the last frame
  double dt = 0;          // of the last frame
  Pointer pointerBefore;  // as the last sample saw it

  void tick(double nextDt) {
    time += std::exchange(dt, nextDt);
    ++framesRun;
  }

  // `usual` if the frames lasted that long, but for rounding.
  double meanDt(double usual) const {
    const double mean = framesRun > 1 ? time / (framesRun - 1) : usual;
    return std::abs(mean - usual) < 1e-9 ? usual : mean;
  }
};

}  // namespace ks
