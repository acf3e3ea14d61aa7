// Writes an MP4 at 60 frames a second, through the ffmpeg program.
#pragma once

#include <optional>

#include "base/process.h"
#include "inputs/png_writer.h"

namespace ks {

class VideoWriter {
 public:
  // Fails at once if ffmpeg is missing or the file cannot be written.
  explicit VideoWriter(const fs::path& path);

  // Every frame must have the size of the first.
  bool accepts(Size size) const { return !encoder_ || size == size_; }
  void add(const Bitmap& frame);
  // Until this is called, nothing appears under the file's name.
  void commit();

 private:
  [[noreturn]] void failed();

  fs::path path_;
  AtomicFile file_;
  Size size_;
  std::optional<Process> encoder_;
};

}  // namespace ks
