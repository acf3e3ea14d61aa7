// Reading files within a limit, and writing them so that the final name never holds half a file.
// Failures are InputErrors that name the file.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace ks {

namespace fs = std::filesystem;

inline constexpr std::uint64_t kSceneFileLimit = 4ULL << 20;
inline constexpr std::uint64_t kDataFileLimit = 2ULL << 30;

std::string readFile(const fs::path& path, std::uint64_t limit = kDataFileLimit);
// The same, through normalizeText.
std::string readTextFile(const fs::path& path, std::uint64_t limit = kDataFileLimit);

bool isFile(const fs::path& path);
// Whether the name ends in `suffix`, such as ".png" or ".f3.toml", in any letter case.
bool hasSuffix(const fs::path& path, std::string_view suffix);

// A hidden file beside `path` that takes its name on commit(), and is removed otherwise.
class AtomicFile {
 public:
  explicit AtomicFile(const fs::path& path);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  void write(std::string_view bytes);
  void commit();

  // Makes SIGINT, SIGTERM and SIGHUP remove the hidden files before they end the process.
  static void removeUnfinishedOnInterruption();

  // For another program to write to.
  const fs::path& temporaryPath() const { return temporary_; }

 private:
  [[noreturn]] void fail() const;

  fs::path path_;
  fs::path temporary_;
  std::FILE* stream_ = nullptr;
};

void writeFile(const fs::path& path, std::string_view bytes);

// Fails now, before any work is done, if `path` could not be written later.
void requireWritable(const fs::path& path);

// Our folders under the XDG base directories. They may not exist yet.
enum class UserFolder { Cache, Config, Data, State };
fs::path userFolder(UserFolder folder);

// `path` itself if nothing has that name yet, or else the first free one of name-2.ext, name-3.ext, ...
fs::path unusedPath(const fs::path& path);
// The same, keeping an ending such as ".f3.toml" whole.
fs::path unusedPath(const fs::path& folder, const std::string& name, const std::string& ending);

// Creates a folder and its parents, and returns it.
fs::path ensureFolder(const fs::path& folder);

}  // namespace ks
