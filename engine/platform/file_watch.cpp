#include "platform/file_watch.h"

#include <uv.h>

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
  uv_fs_t request{};
  const bool exists = uv_fs_stat(nullptr, &request, path.c_str(), nullptr) == 0;
  const uv_stat_t status = request.statbuf;
  uv_fs_req_cleanup(&request);
  if (!exists) return {};
  return {static_cast<std::int64_t>(status.st_ino),
          static_cast<std::int64_t>(status.st_size),
          status.st_ctim.tv_sec,
          status.st_ctim.tv_nsec,
          status.st_mtim.tv_sec,
          status.st_mtim.tv_nsec};
}

}  // namespace ks
