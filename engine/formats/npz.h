// NumPy's .npz files: a ZIP archive of named .npy arrays.
#pragma once

#include <kernelscope/host_array.h>

#include <map>
#include <memory>

#include "formats/zip_writer.h"

namespace ks {

// Whether an NpzWriter was the last to write it.
bool isOwnNpz(const fs::path& path);

class NpzReader {
 public:
  explicit NpzReader(const fs::path& path);

  // The bytes that each array takes once it is unpacked, by its name.
  const std::map<std::string, std::uint64_t>& sizes() const { return sizes_; }
  // As parseNpy gives it.
  HostArray read(const std::string& name);

 private:
  std::string file_;
  std::shared_ptr<void> archive_;
  std::map<std::string, std::uint64_t> sizes_;
};

// It stores no dates, so the same arrays give the same bytes.
class NpzWriter {
 public:
  explicit NpzWriter(const fs::path& path) : zip_(path) {}

  void add(const std::string& name, const HostArray& array);
  // Until this is called, nothing appears under the file's name.
  void commit();

 private:
  ZipWriter zip_;
};

}  // namespace ks
