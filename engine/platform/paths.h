// Names of files and folders, as UTF-8.
#pragma once

#include <string>
#include <string_view>

#include "platform/file.h"

namespace ks {

// The path as it reads from any folder.
std::string fullPath(const fs::path& path);
bool isFile(const fs::path& path);
// As far as its permissions tell.
bool mayWrite(const fs::path& path);
bool isOnPath(const std::string& program);
// Whether the name ends in `suffix`, such as ".png" or ".f3.toml", in any letter case.
bool hasSuffix(const fs::path& path, std::string_view suffix);

// `path` itself if nothing has that name yet, or else the first free one of name-2.ext, name-3.ext, ...
fs::path unusedPath(const fs::path& path);
// The same, keeping an ending such as ".f3.toml" whole.
fs::path unusedPath(const fs::path& folder, const std::string& name, const std::string& ending);
// Creates a folder and its parents, and returns it.
fs::path ensureFolder(const fs::path& folder);

}  // namespace ks
