// A user's own record of what scenes computed, kept in a folder of .npy files. docs/guide/checking.md has the
// layout.
#pragma once

#include "check/scene_check.h"

namespace ks {

// The files of an earlier baseline, which recording this scene again may replace.
std::vector<fs::path> baselineFilesOf(const fs::path& folder, const std::string& scene);

// Both take a result that has passed.
void recordBaseline(const fs::path& folder, CheckResult& result);
// A missing baseline is a failure. Each difference is drawn beside the file that it differs from.
void compareWithBaseline(const fs::path& folder, CheckResult& result);

}  // namespace ks
