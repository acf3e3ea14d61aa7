// How a range of work-items is cut into launches and work-groups. Pure arithmetic.
#pragma once

#include <vector>

#include "compute/program.h"

namespace ks {

struct Launch {
  Shape offset;
  Shape global;
  Shape group;  // empty: the driver chooses
};

// With a `group`, one launch, rounded up to whole groups. Without, launches that cover `range` exactly.
std::vector<Launch> planLaunches(const Device& device, const Kernel& kernel, const Shape& range,
                                 const Shape& group);

bool groupFits(const Device& device, const Kernel& kernel, const Shape& group);

// The group that the engine would choose for a range with this many dimensions.
Shape usualGroup(const Device& device, const Kernel& kernel, std::size_t dimensions);

}  // namespace ks
