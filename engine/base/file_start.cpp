#include "base/file_start.h"

#include <algorithm>
#include <fstream>

namespace ks {

std::string readFileStart(const fs::path& path) {
  constexpr std::uintmax_t kLongestStart = 2 * kSceneFileLimit;
  std::error_code noSize;
  const std::uintmax_t size = fs::file_size(path, noSize);
  if (noSize) return "";
  std::string bytes(std::min(size, kLongestStart), '\0');
  std::ifstream file(path, std::ios::binary);
  bytes.resize(file.read(bytes.data(), std::ssize(bytes)).gcount());
  return bytes;
}

}  // namespace ks
