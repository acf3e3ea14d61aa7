// For looking at a header before paying for the whole of a large file.
#pragma once

#include "base/files.h"

namespace ks {

// The first few megabytes. Empty if it is no regular file or cannot be read; readFile then says why.
std::string readFileStart(const fs::path& path);

}  // namespace ks
