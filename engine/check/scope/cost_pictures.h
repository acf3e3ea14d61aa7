// Counts as pictures, for a verdict. They hold no text: the caption says what they show.
#pragma once

#include <kernelscope/check.h>

#include "check/oclgrind/exchange.h"

namespace ks {

Illustration illustrateRequest(const AccessCounts& access);
Illustration illustrateTimeline(const std::vector<LaneMask>& timeline, int lanes);
// `what` is the thing that is counted, such as "operations".
Illustration illustrateLoad(const GroupLoad& load, double allowed, std::string_view what);
Illustration illustrateTotal(double value, double bound);

}  // namespace ks
