// A user's own record of what scenes computed, kept in a folder of .npy files. docs/guide/checking.md has the
// layout.
#pragma once

#include "check/scene_check.h"

namespace ks {

// The files of an earlier baseline, which recording this scene again may replace.
std::vector<fs::path> baselineFilesOf(const fs::path& folder, const std::string& scene);

// Both take a result that has passed.
void recordBaseline(const fs::path& folder, CheckResult& result);
// A missing baseline is a failure. A user's own gets each difference drawn beside the file that it differs
// from. A solution's, which a course has in place of the solution, is only read.
enum class BaselineOf { User, Solution };
void compareWithBaseline(const fs::path& folder, CheckResult& result, BaselineOf owner = BaselineOf::User);

}  // namespace ks
