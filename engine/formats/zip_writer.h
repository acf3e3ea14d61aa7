// Writes a ZIP archive, without compression. The same files always give the same bytes.
#pragma once

#include "platform/atomic_file.h"

namespace ks {

class ZipWriter {
 public:
  explicit ZipWriter(const fs::path& path);
  ~ZipWriter();

  // A file of those parts, end to end.
  void add(const std::string& name, std::initializer_list<std::string_view> parts);
  // Until this is called, nothing appears under the archive's name.
  void commit(const char* comment = nullptr);

 private:
  void require(bool worked) const;

  fs::path path_;
  AtomicFile file_;
  void* archive_;
};

}  // namespace ks
