// Reading whole files within a limit, and writing them so that the final name never holds half a file.
// Failures are InputErrors that name the file.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "platform/paths.h"

namespace ks {

inline constexpr std::uint64_t kSceneFileLimit = 4ULL << 20;
inline constexpr std::uint64_t kDataFileLimit = 2ULL << 30;

std::string readFile(const fs::path& path, std::uint64_t limit = kDataFileLimit);
// The same, through normalizeText.
std::string readTextFile(const fs::path& path, std::uint64_t limit = kDataFileLimit);
// The first few megabytes, for looking at a header. Empty if it is no regular file or cannot be read;
// readFile then says why.
std::string readFileStart(const fs::path& path);
bool fileEndsWith(const fs::path& path, std::string_view bytes);
// As digestOf. Empty for a pipe, which cannot be read twice, and for a file that cannot be read or is past
// our limit.
std::string digestOfFile(const fs::path& path);

// Whether a file must outlast a power cut at once, or only this process. A busy disk takes seconds over the
// first.
enum class Flush { ToDisk, ToSystem };

void writeFile(const fs::path& path, std::string_view bytes, Flush flush = Flush::ToDisk);
// Fails now, before any work is done, if `path` could not be written later.
void requireWritable(const fs::path& path);

}  // namespace ks
