// One more case for the `against=` lines, with noise in the inputs that nothing writes.
// Those are otherwise all zero, and on zeros a product passes for a sum.
#pragma once

#include "check/references.h"

namespace ks {

// `own` is what the scene left in each of `runs`, and the references have run too. All has held so far.
// Adds nothing to the verdict if there is no such input.
void checkOnNoise(const std::vector<TestCase>& runs, const std::vector<RunResult>& own,
                  const std::vector<Reference>& references, std::size_t device, CheckOptions options,
                  Verdict& verdict);

}  // namespace ks
