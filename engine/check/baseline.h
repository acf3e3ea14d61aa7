// A user's own record of what scenes computed, kept in a folder of .npy files. docs/checking.md has the
// layout.
#pragma once

#include "check/examination.h"

namespace ks {

// Both take an examination that has passed.
void recordBaseline(const fs::path& folder, Examination& examination);
// A missing baseline is a failure. Each difference is drawn beside the file that it differs from.
void compareWithBaseline(const fs::path& folder, Examination& examination);

}  // namespace ks
