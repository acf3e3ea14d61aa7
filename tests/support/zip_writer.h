// ZIPs as a learning platform or a student would make them.
#pragma once

#include <minizip/zip.h>

#include "support/support.h"

namespace ks::test {

using NamedFiles = std::vector<std::pair<std::string, std::string>>;

inline std::string zipOf(const NamedFiles& files) {
  const Scratch scratch;
  zipFile archive = zipOpen64(scratch.path("a.zip").c_str(), APPEND_STATUS_CREATE);
  for (const auto& [name, bytes] : files) {
    const zip_fileinfo undated{};
    zipOpenNewFileInZip(archive, name.c_str(), &undated, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED, 1);
    zipWriteInFileInZip(archive, bytes.data(), bytes.size());
    zipCloseFileInZip(archive);
  }
  zipClose(archive, nullptr);
  return readFile(scratch.path("a.zip"));
}

}  // namespace ks::test
