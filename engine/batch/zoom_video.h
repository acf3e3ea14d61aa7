// `render --zoom-video`: a flight from the whole set to the view. The scene draws one keyframe for each
// halving of the height, at twice the size, and every frame is cut from the two keyframes on either side of
// it.
#pragma once

#include "batch/film.h"
#include "batch/run_meter.h"

namespace ks {

// Refuses a view that cannot be flown to. Returns the frames that it takes at the usual pace.
int usualZoomLength(const RunPlan& plan);

void renderZoomVideo(const RunPlan& plan, Film& film, Player& player, RunMeter& meter);
// Cuts the one frame whose preset this is from its keyframes again.
void renderZoomFrame(RunPlan plan, const Preset& preset, Film& film, Player& player, RunMeter& meter);

}  // namespace ks
