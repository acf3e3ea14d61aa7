// Where a picture lies in the window, in framebuffer pixels from the top left.
#pragma once

#include <glm/vec2.hpp>

#include "render/display.h"

namespace ks {

struct Placement {
  glm::dvec2 corner{0, 0};
  double scale = 1;  // window pixels to one of the picture's

  glm::dvec2 toPicture(glm::dvec2 windowPixel) const { return (windowPixel - corner) / scale; }
};

// As large as fits, and centred.
Placement fitInto(Size picture, Size window);

// Where an older picture of the plane belongs now that the view has moved on; nothing if it is too far off.
std::optional<Placement> reproject(const Framing& old, const View& now, Size window);

}  // namespace ks
