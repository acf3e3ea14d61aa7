// How a range of work-items is cut into launches and work-groups. Pure arithmetic.
#pragma once

#include <vector>

#include "opencl/program.h"

namespace ks {

struct Launch {
  Shape offset;
  Shape global;
  Shape group;  // empty: the driver chooses
};

// With a `group`, or a kernel that requires one, one launch, rounded up to whole groups. Without, launches
// that cover `range` exactly.
std::vector<Launch> planLaunches(const Device& device, const Kernel& kernel, const Shape& range,
                                 const Shape& group);

// Cuts the launches across their last dimension, between work-groups, if they may take too many `steps` in
// all: a driver resets a GPU whose display has waited a second or two for one launch.
std::vector<Launch> splitLongLaunch(const Device& device, const std::vector<Launch>& launches, double steps);

// The group that a launch gets when it asks for `group`. One that is too large is halved until it fits, if
// the kernel cannot tell. The result may still not fit.
Shape grantedGroup(const Device& device, const Kernel& kernel, const Shape& group);

bool groupFits(const Device& device, const Kernel& kernel, const Shape& group);

// The group that the engine would choose for a range with this many dimensions.
Shape usualGroup(const Device& device, const Kernel& kernel, std::size_t dimensions);

// For a kernel that was built for a `group` within the limit of `device`, but may itself allow less. If so,
// this lowers that limit by half or more and returns true: build again.
bool lowerGroupLimit(Device& device, const Kernel& kernel, const Shape& group);

}  // namespace ks
