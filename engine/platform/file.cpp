#include "platform/file.h"

#include <uv.h>

#include <algorithm>
#include <array>
#include <thread>

#include "base/stopwatch.h"
#include "platform/signals.h"

namespace ks {
namespace {

// With no loop and no callback, libuv does a request at once.
struct FileRequest : uv_fs_t {
  FileRequest() : uv_fs_t{} {}
  ~FileRequest() { uv_fs_req_cleanup(this); }
};

uv_buf_t bufferOf(const char* start, std::size_t size) {
  constexpr std::size_t kMostAtOnce = 1 << 30;
  return uv_buf_init(const_cast<char*>(start), std::min(size, kMostAtOnce));
}

}  // namespace

File::File(const fs::path& path, Mode mode) {
  constexpr std::array kFlags{UV_FS_O_RDONLY, UV_FS_O_RDWR, UV_FS_O_RDWR | UV_FS_O_CREAT,
                              UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL};
  FileRequest request;
  descriptor_ = requireSuccess(uv_fs_open(nullptr, &request, path.string().c_str(),
                                          kFlags.at(static_cast<std::size_t>(mode)), 0666, nullptr));
}

File::~File() {
  FileRequest request;
  if (*this) uv_fs_close(nullptr, &request, descriptor_, nullptr);
}

std::pair<File, File> File::pipe() {
  std::array<uv_file, 2> ends{};
  requireSuccess(uv_pipe(ends.data(), 0, 0));
  return {File(ends[0]), File(ends[1])};
}

std::size_t File::read(std::span<char> into, std::int64_t offset) const {
  const uv_buf_t buffer = bufferOf(into.data(), into.size());
  while (true) {
    FileRequest request;
    const int count = uv_fs_read(nullptr, &request, descriptor_, &buffer, 1, offset, nullptr);
    if (count == UV_EOF) return 0;  // of a pipe, on Windows
    if (count != UV_EINTR) return requireSuccess(count);
  }
}

std::string File::contents(std::size_t limit) const {
  std::string bytes(std::min(size(), limit), '\0');
  std::size_t done = 0;
  for (std::size_t count = 1; count > 0 && done < bytes.size(); done += count)
    count = read(std::span(bytes).subspan(done), static_cast<std::int64_t>(done));
  bytes.resize(done);
  return bytes;
}

void File::write(std::string_view bytes) const {
  const BrokenPipeIsAnError guard;
  while (!bytes.empty()) {
    FileRequest request;
    const uv_buf_t buffer = bufferOf(bytes.data(), bytes.size());
    bytes.remove_prefix(requireSuccess(uv_fs_write(nullptr, &request, descriptor_, &buffer, 1, -1, nullptr)));
  }
}

void File::syncToDisk() const {
  FileRequest request;
  requireSuccess(uv_fs_fsync(nullptr, &request, descriptor_, nullptr));
}

void File::grow(std::size_t bytes) const {
  FileRequest request;
  if (size() < bytes) requireSuccess(uv_fs_ftruncate(nullptr, &request, descriptor_, bytes, nullptr));
}

std::size_t File::size() const {
  FileRequest request;
  requireSuccess(uv_fs_fstat(nullptr, &request, descriptor_, nullptr));
  return request.statbuf.st_size;
}

bool File::lock(double patienceSeconds) const {
  for (const Stopwatch waited; !tryLock(); std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
    if (waited.elapsedMs() >= 1000 * patienceSeconds) return false;
  }
  return true;
}

}  // namespace ks
