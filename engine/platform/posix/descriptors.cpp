// What libuv does not do with files.
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

#include <system_error>

#include "platform/file.h"

namespace ks {

std::int64_t requireSuccess(std::int64_t result) {
  // Here libuv's codes are errno's, negated, and the system has the plainer words for them.
  if (result < 0) throw std::system_error(static_cast<int>(-result), std::generic_category());
  return result;
}

File File::anonymous() {
  const int descriptor = memfd_create("kernelscope", MFD_CLOEXEC);
  return File(requireSuccess(descriptor < 0 ? -errno : descriptor));
}

void requireReplaceable(const fs::path& /*path*/) {}

void replaceFile(const fs::path& from, const fs::path& to) {
  fs::rename(from, to);
}

File File::inherited(int descriptor) {
  requireSuccess(fcntl(descriptor, F_SETFD, FD_CLOEXEC) < 0 ? -errno : 0);
  return File(descriptor);
}

std::string File::pathForChildren() const {
  return fmt::format("/proc/{}/fd/{}", getpid(), descriptor_);
}

bool File::tryLock() const {
  return flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

SharedMemory::~SharedMemory() {
  if (!mapped_.empty()) munmap(mapped_.data(), mapped_.size());
}

std::span<std::byte> SharedMemory::view(std::size_t bytes) {
  if (bytes > mapped_.size()) {
    file_.grow(bytes);
    void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file_.descriptor(), 0);
    requireSuccess(start == MAP_FAILED ? -errno : 0);
    if (!mapped_.empty()) munmap(mapped_.data(), mapped_.size());
    mapped_ = {static_cast<std::byte*>(start), bytes};
  }
  return mapped_.first(bytes);
}

}  // namespace ks
