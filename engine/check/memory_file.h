// A file that lives in memory and has no name in any folder, so nothing is left behind however we end.
#pragma once

#include <string>
#include <string_view>

namespace ks {

class MemoryFile {
 public:
  MemoryFile();
  // The one that another process calls `path`.
  explicit MemoryFile(const std::string& path);
  ~MemoryFile();
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;

  // By which our child processes can open it.
  std::string path() const;
  std::string read() const;
  void replace(std::string_view bytes) const;

 private:
  int descriptor_;
};

}  // namespace ks
