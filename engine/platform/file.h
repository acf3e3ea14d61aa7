// An open file or pipe, on libuv. Paths are UTF-8. Calls block, and failures are std::system_errors.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace ks {

namespace fs = std::filesystem;

#ifdef _WIN32
inline constexpr bool kIsWindows = true;
#else
inline constexpr bool kIsWindows = false;
#endif

// Returns a libuv call's result, or throws if it is an error.
std::int64_t requireSuccess(std::int64_t result);

// Throws if another program keeps the file from being replaced, as only Windows allows.
void requireReplaceable(const fs::path& path);
// Gives `from` the name `to`, in place of any file that has it.
void replaceFile(const fs::path& from, const fs::path& to);

class File {
 public:
  enum class Mode { Read, Update, Create, CreateNew };

  File() = default;
  File(const fs::path& path, Mode mode);
  // Takes over a descriptor of the C runtime.
  explicit File(int descriptor) : descriptor_(descriptor) {}
  File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  File& operator=(File other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~File();

  // The end to read from, then the end to write to.
  static std::pair<File, File> pipe();
  // It lives in memory, and nothing is left of it however we end.
  static File anonymous();
  // One that our parent handed us. Our own children do not get it.
  static File inherited(int descriptor);

  explicit operator bool() const { return descriptor_ >= 0; }
  int descriptor() const { return descriptor_; }
  // By which our children can open it, unless it is anonymous.
  std::string pathForChildren() const;

  // Returns how many bytes it got: 0 only at the end. With no `offset`, it reads on from the last read.
  std::size_t read(std::span<char> into, std::int64_t offset = -1) const;
  // Up to `limit` bytes from the start, wherever the last read or write was.
  std::string contents(std::size_t limit) const;
  void write(std::string_view bytes) const;
  void syncToDisk() const;
  void grow(std::size_t bytes) const;
  std::size_t size() const;

  // Locks it against other Files until it is closed or the process ends. False if another holds the lock for
  // that long. Where a file system has no locks, there is nothing to wait for.
  bool lock(double patienceSeconds = 0) const;

 private:
  bool tryLock() const;

  int descriptor_ = -1;
};

// A File that several processes see as memory.
class SharedMemory {
 public:
  explicit SharedMemory(File file = File::anonymous()) : file_(std::move(file)) {}
  ~SharedMemory();
  SharedMemory(const SharedMemory&) = delete;
  SharedMemory& operator=(const SharedMemory&) = delete;

  const File& file() const { return file_; }
  // Its first `bytes`. Asking for more than ever before may move them.
  std::span<std::byte> view(std::size_t bytes);

 private:
  File file_;
  std::span<std::byte> mapped_;
};

}  // namespace ks
