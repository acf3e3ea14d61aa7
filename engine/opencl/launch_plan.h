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

// About a tenth of a second's worth on a GPU, whose driver resets it when its display has waited a second or
// two for one launch. A step is a short loop's turn, such as the pull of one body.
double mostStepsOfLaunch(const Device& device);
// Cuts the launches between work-groups, into parts of no more than `mostSteps`.
std::vector<Launch> splitLongLaunch(const std::vector<Launch>& launches, double stepsPerItem,
                                    double mostSteps);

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
