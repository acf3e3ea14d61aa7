// Runs a plan's frames, and gives a Film those that it wants.
#pragma once

#include "batch/film.h"

namespace ks {

// The player has been started.
void renderFilm(const RunPlan& plan, Player& player, Film& film, RunMeter& meter);

}  // namespace ks
