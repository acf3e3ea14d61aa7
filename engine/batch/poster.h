// A picture too large to hold, drawn in bands and written as they come.
#pragma once

#include "batch/run_meter.h"
#include "batch/run_plan.h"

namespace ks {

// How many rows to draw at a time, or nothing if the picture is to be drawn whole.
// It may apply controls to the player, to find out whether the scene can be tiled.
std::optional<int> planPoster(std::optional<int> askedRows, const RunPlan& plan, bool singlePicture,
                              Player& player);

void renderPoster(const RunPlan& plan, int rows, const std::string& output, Player& player, RunMeter& meter);

}  // namespace ks
