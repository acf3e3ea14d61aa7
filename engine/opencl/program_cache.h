// Compiled programs on disk. It never fails: an entry that is missing, damaged or unwritable only costs
// a compile. Entries appear by rename, so processes can share the folder.
#pragma once

#include <optional>
#include <string>

#include "opencl/program.h"
#include "platform/files.h"

namespace ks {

class ProgramCache {
 public:
  // Signatures are stored too, because drivers need not report them for a program made from a binary.
  struct Entry {
    std::string binary;
    std::vector<KernelSignature> signatures;
  };

  // An empty folder turns the cache off.
  explicit ProgramCache(fs::path folder, std::uintmax_t capacity = 256 << 20)
      : folder_(std::move(folder)), capacity_(capacity) {}
  // In the XDG cache folder, unless KS_NO_CACHE is set.
  static ProgramCache standard();

  // `text` is the whole program, with its macros and includes.
  static std::string key(const Device& device, std::string_view options, std::string_view text);

  bool isEnabled() const { return !folder_.empty(); }
  std::optional<Entry> load(const std::string& key) const;
  void store(const std::string& key, const Entry& entry) const;

 private:
  void evictLeastRecentlyUsed() const;

  fs::path folder_;
  std::uintmax_t capacity_;
};

}  // namespace ks
