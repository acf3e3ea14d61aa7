// What libuv does not do with files.
#include <io.h>
#include <uv.h>

#include <cctype>
#include <system_error>
#include <thread>

#include "base/stopwatch.h"
#include "platform/file.h"
#include "platform/paths.h"
#include "platform/windows/win32.h"

namespace ks {
namespace {

class LibuvErrors final : public std::error_category {
 public:
  const char* name() const noexcept override { return "libuv"; }
  std::string message(int code) const override {
    if (code == UV_EBUSY) return "Another program has it open; close it there and try again";
    if (code == UV_EISDIR) return "Is a directory";
    std::string words = uv_strerror(code == UV_EPERM ? UV_EACCES : code);
    words[0] = static_cast<char>(std::toupper(words[0]));
    return words;
  }
};

void requireWin32(bool succeeded) {
  if (!succeeded) requireSuccess(uv_translate_sys_error(static_cast<int>(GetLastError())));
}

// Virus scanners and indexers open every file for a moment.
template <typename Attempt>
void outwaitHolder(const Attempt& findsItHeld) {
  constexpr double kPatienceMs = 1000;
  for (const Stopwatch waited; findsItHeld(); std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
    if (waited.elapsedMs() > kPatienceMs) requireSuccess(UV_EBUSY);
  }
}

}  // namespace

std::int64_t requireSuccess(std::int64_t result) {
  static const LibuvErrors kErrors;
  if (result < 0) throw std::system_error(static_cast<int>(result), kErrors);
  return result;
}

void requireReplaceable(const fs::path& path) {
  outwaitHolder([&] {
    constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    HANDLE handle = CreateFileW(path.c_str(), DELETE, kShareAll, nullptr, OPEN_EXISTING, 0, nullptr);
    if (handle == INVALID_HANDLE_VALUE) return GetLastError() == ERROR_SHARING_VIOLATION;
    CloseHandle(handle);
    return false;
  });
}

void replaceFile(const fs::path& from, const fs::path& to) {
  outwaitHolder([&] {
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING)) return false;
    const DWORD error = GetLastError();
    if (error != ERROR_SHARING_VIOLATION && !(error == ERROR_ACCESS_DENIED && isFile(to)))
      requireSuccess(uv_translate_sys_error(static_cast<int>(error)));
    return true;
  });
}

File File::anonymous() {
  const fs::path path = fs::temp_directory_path() / unusualName();
  uv_fs_t request;
  const int descriptor = uv_fs_open(
      nullptr, &request, path.string().c_str(),
      UV_FS_O_RDWR | UV_FS_O_CREAT | UV_FS_O_EXCL | UV_FS_O_TEMPORARY | UV_FS_O_SHORT_LIVED, 0600, nullptr);
  uv_fs_req_cleanup(&request);
  return File(static_cast<int>(requireSuccess(descriptor)));
}

File File::inherited(int descriptor) {
  requireWin32(SetHandleInformation(handleOf(descriptor), HANDLE_FLAG_INHERIT, 0));
  return File(descriptor);
}

std::string File::pathForChildren() const {
  return askForPath([&](wchar_t* text, DWORD size) {
           return GetFinalPathNameByHandleW(handleOf(descriptor_), text, size, FILE_NAME_OPENED);
         })
      .string();
}

bool File::tryLock() const {
  // A lock here also keeps readers out, so it is on a byte that no file reaches.
  OVERLAPPED place{};
  place.OffsetHigh = MAXLONG;
  return LockFileEx(handleOf(descriptor_), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                    &place) ||
         GetLastError() != ERROR_LOCK_VIOLATION;
}

SharedMemory::~SharedMemory() {
  if (!mapped_.empty()) UnmapViewOfFile(mapped_.data());
}

std::span<std::byte> SharedMemory::view(std::size_t bytes) {
  if (bytes > mapped_.size()) {
    // This grows the file, which nothing else may do while another process has it mapped.
    const Handle mapping(CreateFileMappingW(handleOf(file_.descriptor()), nullptr, PAGE_READWRITE,
                                            bytes >> 32, static_cast<DWORD>(bytes), nullptr));
    requireWin32(mapping != nullptr);
    void* start = MapViewOfFile(mapping.get(), FILE_MAP_WRITE, 0, 0, bytes);
    requireWin32(start != nullptr);
    if (!mapped_.empty()) UnmapViewOfFile(mapped_.data());
    mapped_ = {static_cast<std::byte*>(start), bytes};
  }
  return mapped_.first(bytes);
}

}  // namespace ks
