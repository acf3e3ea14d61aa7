// `render --zoom-video`: a flight from the whole set to the view. The scene draws one keyframe for each
// halving of the height, at twice the size, and every frame is cut from the two keyframes on either side of
// it.
#pragma once

#include "cli/film.h"
#include "cli/options.h"
#include "runtime/run_meter.h"

namespace ks {

// Gives the film its length, unless the options do, and refuses what a zoom video cannot do.
void planZoomVideo(const Options& options, RunPlan& plan);

void renderZoomVideo(const RunPlan& plan, Film& film, Player& player, RunMeter& meter);

}  // namespace ks
