#include "base/files.h"

#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <random>

#include "base/diagnostic.h"
#include "base/text.h"

namespace ks {

namespace {

// The names of the files being written, where a signal handler can read them without a lock.
std::array<std::atomic<const char*>, 16> unfinishedFiles;

void replaceUnfinished(const char* before, const char* after) {
  for (auto& slot : unfinishedFiles) {
    if (const char* expected = before; slot.compare_exchange_strong(expected, after)) return;
  }
}

void removeUnfinishedFiles() {
  for (const auto& slot : unfinishedFiles) {
    if (const char* name = slot.load()) unlink(name);
  }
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

  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"), std::fclose);
  if (!file) reject(where, "cannot read the file: {}", std::strerror(errno));
  // A terminal or /dev/null is a fair input, but /dev/zero never ends.
  const bool isDevice = fs::is_character_file(path, noSize);
  std::array<char, 1 << 16> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    if (isDevice && bytes.size() + count > kSceneFileLimit)
      reject(where, "this is a device, not a file, and it gives more than the limit of {}",
             formatBytes(kSceneFileLimit));
    requireWithinLimit(bytes.size() + count);  // a pipe has no size to ask for
    bytes.append(block.data(), count);
  }
  if (std::ferror(file.get())) reject(where, "cannot read the file: {}", std::strerror(errno));
  return bytes;
}

std::string readTextFile(const fs::path& path, std::uint64_t limit) {
  return normalizeText(readFile(path, limit));
}

bool isFile(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored) && !fs::is_directory(path, ignored);
}

bool hasSuffix(const fs::path& path, std::string_view suffix) {
  return lowercase(path.filename().string()).ends_with(lowercase(suffix));
}

AtomicFile::AtomicFile(const fs::path& path) : path_(path) {
  std::error_code error;
  // Renaming would replace a link, or a device such as /dev/null, instead of writing to it.
  if (fs::is_symlink(path, error) && fs::exists(path, error)) path_ = fs::canonical(path, error);
  const fs::file_status existing = fs::status(path_, error);
  if (path_.empty() || (fs::exists(existing) && !fs::is_regular_file(existing))) {
    reject({path.string()}, "cannot write the file: it is not a regular file");
  }
  if (fs::exists(existing) && access(path_.c_str(), W_OK) != 0) fail();
  // Not by process id: containers and machines that share a folder share those too.
  std::random_device random;
  temporary_ = path_.parent_path() / fmt::format(".kernelscope-{:08x}{:08x}.part", random(), random());
  replaceUnfinished(nullptr, temporary_.c_str());  // first, so that no signal finds the file unlisted
  stream_ = std::fopen(temporary_.c_str(), "wbxe");
  if (!stream_) {
    replaceUnfinished(temporary_.c_str(), nullptr);
    fail();
  }
  if (fs::exists(existing)) fs::permissions(temporary_, existing.permissions(), error);
}

void AtomicFile::removeUnfinishedOnInterruption() {
  const auto handler = [](int received) {
    removeUnfinishedFiles();
    std::signal(received, SIG_DFL);
    std::raise(received);
  };
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(number, handler) == SIG_IGN) std::signal(number, SIG_IGN);  // as under nohup
  }
  std::atexit(removeUnfinishedFiles);  // a driver's compiler calls exit() when the disk is full
  std::signal(SIGXFSZ, SIG_IGN);       // a write past `ulimit -f` then fails as on a full disk
}

AtomicFile::~AtomicFile() {
  if (stream_) {
    std::fclose(stream_);
    std::remove(temporary_.c_str());
  }
  replaceUnfinished(temporary_.c_str(), nullptr);
}

void AtomicFile::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail();
}

void AtomicFile::commit() {
  if (std::fflush(stream_) != 0 || fsync(fileno(stream_)) != 0) fail();
  if (std::rename(temporary_.c_str(), path_.c_str()) != 0) fail();
  std::fclose(std::exchange(stream_, nullptr));
}

void AtomicFile::fail() const {
  reject({path_.string()}, "cannot write the file: {}", std::strerror(errno));
}

void writeFile(const fs::path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

void requireWritable(const fs::path& path) {
  // As from `--junit *.cl`, where the name was forgotten.
  if (hasSuffix(path, ".cl") || hasSuffix(path, ".h"))
    reject({path.string()},
           "this is the name of source code, which no output may replace; give the option a name of its own");
  const AtomicFile probe(path);
}

fs::path userFolder(UserFolder folder) {
  constexpr std::array<std::pair<const char*, const char*>, 4> kPlaces{{{"XDG_CACHE_HOME", ".cache"},
                                                                        {"XDG_CONFIG_HOME", ".config"},
                                                                        {"XDG_DATA_HOME", ".local/share"},
                                                                        {"XDG_STATE_HOME", ".local/state"}}};
  const auto [variable, underHome] = kPlaces.at(static_cast<std::size_t>(folder));
  if (const char* base = std::getenv(variable); base && *base == '/') return fs::path(base) / "kernelscope";
  const char* home = std::getenv("HOME");
  return fs::path(home && *home ? home : ".") / underHome / "kernelscope";
}

fs::path unusedPath(const fs::path& path) {
  return unusedPath(path.parent_path(), path.stem().string(), path.extension().string());
}

fs::path unusedPath(const fs::path& folder, const std::string& name, const std::string& ending) {
  fs::path candidate = folder / (name + ending);
  std::error_code ignored;
  for (int n = 2; fs::exists(candidate, ignored); ++n)
    candidate = folder / fmt::format("{}-{}{}", name, n, ending);
  return candidate;
}

fs::path ensureFolder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) reject({folder.string()}, "cannot create the folder: {}", error.message());
  return folder;
}

}  // namespace ks
