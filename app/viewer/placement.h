// Where a picture lies in the window, in framebuffer pixels from the top left.
#pragma once

#include <glm/vec2.hpp>

#include "render/display.h"
#include "viewer/session/ui_state.h"

namespace ks {

struct Placement {
  glm::dvec2 corner{0, 0};
  double scale = 1;  // window pixels to one of the picture's

  glm::dvec2 toPicture(glm::dvec2 windowPixel) const { return (windowPixel - corner) / scale; }
};

// Of a picture that lies at `inner` within one that lies at `outer`.
Placement within(const Placement& outer, const Placement& inner);

// The part of the window that shows the picture.
Viewport stageOf(const UiState& ui, Size window);
// It fills that, if it may lose some of its sides, or else fits inside. One with a size of its own may be
// magnified.
Placement placeOnStage(Size picture, bool hasOwnSize, const UiState& ui, Size window);

// As large as fits, and centred.
Placement fitInto(Size picture, Size window);

// Where an older picture of the plane belongs now that the view has moved on; nothing if it is too far off.
std::optional<Placement> reproject(const Framing& old, const View& now, Size window);

}  // namespace ks
