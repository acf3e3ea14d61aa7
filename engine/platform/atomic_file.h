// A hidden file beside `path` that takes its name on commit(), and is removed otherwise.
// Failures are InputErrors that name the file.
#pragma once

#include <functional>

#include "platform/files.h"

namespace ks {

class AtomicFile {
 public:
  explicit AtomicFile(const fs::path& path);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  void write(std::string_view bytes);
  void commit(Flush flush = Flush::ToDisk);
  // For a library to write to.
  fs::path temporaryPath() const { return temporary_; }
  // For a program that may outlive us, and would then make the file again if it had its name.
  std::string pathWhileOpen() const { return file_.pathForChildren(); }

  // Removes every hidden file of this process. A signal handler may call it.
  static void removeUnfinished();
  // Tells `listener` of each hidden file from now on: before it is made, and again once it is gone.
  static void listen(std::function<void(const std::string& path, bool exists)> listener);

 private:
  void forget();
  [[noreturn]] void fail(const std::error_code& cause) const;

  fs::path path_;
  std::string temporary_;
  File file_;
  std::string pending_;
};

}  // namespace ks
