// Unpacks a ZIP archive in memory. One that is damaged, names a path outside itself or is too large is
// refused.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

inline constexpr std::uint64_t kMostBytesUnzipped = 512 << 20;
inline constexpr std::size_t kMostFilesUnzipped = 100'000;

struct ZippedFile {
  std::string name;  // with forward slashes
  std::string bytes;
};

// `file` is for messages. Folders are left out.
std::vector<ZippedFile> unzip(std::string_view bytes, const std::string& file,
                              std::uint64_t limit = kMostBytesUnzipped);

}  // namespace ks
