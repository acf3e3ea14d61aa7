// Whether two devices computed the same, and if not, where they first part.
#pragma once

#include "check/scene_check.h"

namespace ks {

// Both have passed, on the same scene with the same options. The outcome goes into the verdict of `other`.
void compareDevices(const CheckResult& first, CheckResult& other, const CheckOptions& options);

}  // namespace ks
