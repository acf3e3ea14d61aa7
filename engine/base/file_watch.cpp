#include "base/file_watch.h"

#include <sys/stat.h>

#include <utility>

namespace ks {

bool FileWatch::changed() {
  bool any = false;
  for (auto& [path, stamp] : stamps_) {
    const Stamp now = stampOf(path);
    any |= std::exchange(stamp, now) != now;
  }
  return any;
}

FileWatch::Stamp FileWatch::stampOf(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return {};
  return {static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_ctim.tv_sec,
          status.st_ctim.tv_nsec};
}

}  // namespace ks
