#include "platform/files.h"

#include <kernelscope/diagnostic.h>

#include <array>

#include "base/digest.h"
#include "base/text.h"
#include "platform/atomic_file.h"

namespace ks {
namespace {

template <typename Take>
void forEachBlock(const fs::path& path, const Take& take) {
  const File file(path, File::Mode::Read);
  std::array<char, 1 << 16> block{};
  while (const std::size_t count = file.read(block)) take(std::string_view(block.data(), count));
}

}  // namespace

std::string readFile(const fs::path& path, std::uint64_t limit) {
  const Location where{path.string()};
  const auto requireWithinLimit = [&](std::uint64_t size) {
    if (size > limit) reject(where, "the file is larger than the limit of {}", formatBytes(limit));
  };
  std::string bytes;
  std::error_code noSize;
  if (const std::uint64_t size = fs::file_size(path, noSize); !noSize) {
    requireWithinLimit(size);
    bytes.reserve(size);
  }
  // A terminal or /dev/null is a fair input, but /dev/zero never ends.
  const bool isDevice = fs::is_character_file(path, noSize);
  try {
    forEachBlock(path, [&](std::string_view block) {
      if (isDevice && bytes.size() + block.size() > kSceneFileLimit)
        reject(where, "this is a device, not a file, and it gives more than the limit of {}",
               formatBytes(kSceneFileLimit));
      requireWithinLimit(bytes.size() + block.size());  // a pipe has no size to ask for
      bytes.append(block);
    });
  } catch (const std::system_error& error) {
    reject(where, "cannot read the file: {}", error.code().message());
  }
  return bytes;
}

std::string readTextFile(const fs::path& path, std::uint64_t limit) {
  return normalizeText(readFile(path, limit));
}

std::string readFileStart(const fs::path& path) try {
  return fs::is_regular_file(path) ? File(path, File::Mode::Read).contents(2 * kSceneFileLimit) : "";
} catch (const std::system_error&) {
  return "";
}

bool fileEndsWith(const fs::path& path, std::string_view bytes) try {
  const File file(path, File::Mode::Read);
  std::string end(bytes.size(), '\0');
  return file.size() >= end.size() &&
         file.read(end, static_cast<std::int64_t>(file.size() - end.size())) > 0 && end == bytes;
} catch (const std::system_error&) {
  return false;
}

std::string digestOfFile(const fs::path& path) try {
  if (fs::file_size(path) > kDataFileLimit) return "";
  Digest digest;
  forEachBlock(path, [&](std::string_view block) { digest.add(block); });
  return digest.text();
} catch (const std::system_error&) {
  return "";
}

void writeFile(const fs::path& path, std::string_view bytes, Flush flush) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit(flush);
}

void requireWritable(const fs::path& path) {
  const AtomicFile probe(path);
}

}  // namespace ks
