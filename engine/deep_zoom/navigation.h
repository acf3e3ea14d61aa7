// Ways to get deep without steering: a jump to the nearest minibrot, and an autopilot.
#pragma once

#include <kernelscope/host_array.h>
#include <kernelscope/view.h>

#include <optional>
#include <stop_token>

#include "scene/parameters.h"

namespace ks {

// A view that frames a small copy of the Mandelbrot set, found near the centre of `view` by Newton's method.
// Nothing if none is found, if it is stopped, or for a Julia set or the Burning Ship.
// It can take seconds at depth, so call it on a thread of its own.
std::optional<View> findMinibrot(const View& view, Size canvas, const Parameters& parameters,
                                 std::stop_token stop);

// Dives along the boundary, towards the busiest part of the picture, and backs out of dead ends.
class Autopilot {
 public:
  // Chooses where to go from the `escape` buffer of a picture of `shown`. A few times a second is enough.
  void look(const HostArray& escape, const View& shown);
  // Moves on by `dt` seconds. It waits where it has outrun the last picture that it saw.
  void fly(View& view, Size canvas, double dt);

 private:
  // Centred on where to go, and as high as the picture in which that was chosen.
  std::optional<View> target_;
  glm::dvec2 drift_{0, 0};  // in heights a second
  double zoomRate_ = 0;     // in doublings a second
};

}  // namespace ks
