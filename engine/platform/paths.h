// Names of files and folders, as UTF-8.
#pragma once

#include <string>
#include <string_view>

#include "platform/file.h"

namespace ks {

// With no "." or ".." that can be left out.
std::string normalPath(const fs::path& path);
// The path as it reads from any folder. The first keeps its ".." and the second is normal.
fs::path absolutePath(const fs::path& path);
std::string fullPath(const fs::path& path);
// With no link on the way, so that ".." means to the system what it seems to mean.
fs::path realPath(const fs::path& path);
// With forward slashes, which every system reads.
std::string portablePath(const fs::path& path);
// What a `name` means in a file of that `folder`. The file may have been written on Windows.
fs::path pathFrom(const fs::path& folder, const std::string& name);
// Whether a name from some folder, as lexically_relative gives it, leads out of that folder.
bool leadsOutside(const fs::path& name);
bool isFile(const fs::path& path);
// As far as its permissions tell.
bool mayWrite(const fs::path& path);
// Found by trying, since permissions show neither a full disk nor Windows's access lists, and do not bind
// root.
bool canMakeFoldersIn(fs::path folder);
// Empty if no folder of PATH has it.
std::string findProgram(const std::string& name);
// Whether the name ends in `suffix`, such as ".png" or ".f3.toml", in any letter case.
bool hasSuffix(const fs::path& path, std::string_view suffix);

// `path` itself if nothing has that name yet, or else the first free one of name-2.ext, name-3.ext, ...
fs::path unusedPath(const fs::path& path);
// The same, keeping an ending such as ".f3.toml" whole.
fs::path unusedPath(const fs::path& folder, const std::string& name, const std::string& ending);
// For a file of our own: no other process, on any machine, will pick the same.
std::string unusualName();
// Creates a folder and its parents, and returns it.
fs::path ensureFolder(const fs::path& folder);

}  // namespace ks
