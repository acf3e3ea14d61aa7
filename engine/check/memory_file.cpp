#include "check/memory_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>

namespace ks {
namespace {

void requireMemoryFile(bool worked) {
  if (!worked) throw std::system_error(errno, std::generic_category(), "cannot talk to the child process");
}

}  // namespace

MemoryFile::MemoryFile() : descriptor_(memfd_create("kernelscope", MFD_CLOEXEC)) {
  requireMemoryFile(descriptor_ >= 0);
}

MemoryFile::MemoryFile(const std::string& path) : descriptor_(open(path.c_str(), O_RDWR | O_CLOEXEC)) {
  requireMemoryFile(descriptor_ >= 0);
}

MemoryFile::~MemoryFile() {
  close(descriptor_);
}

std::string MemoryFile::path() const {
  return fmt::format("/proc/{}/fd/{}", getpid(), descriptor_);
}

std::string MemoryFile::read() const {
  std::string bytes(std::max<off_t>(0, lseek(descriptor_, 0, SEEK_END)), '\0');
  std::size_t done = 0;
  for (ssize_t count = 1; count > 0 && done < bytes.size(); done += std::max<ssize_t>(0, count))
    count = pread(descriptor_, bytes.data() + done, bytes.size() - done, static_cast<off_t>(done));
  bytes.resize(done);
  return bytes;
}

void MemoryFile::replace(std::string_view bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count =
        pwrite(descriptor_, bytes.data() + done, bytes.size() - done, static_cast<off_t>(done));
    requireMemoryFile(count > 0);
    done += count;
  }
  requireMemoryFile(ftruncate(descriptor_, static_cast<off_t>(bytes.size())) == 0);
}

}  // namespace ks
