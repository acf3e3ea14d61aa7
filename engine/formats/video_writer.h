// Writes an H.264 MP4 through the ffmpeg program.
#pragma once

#include <optional>

#include "formats/png_writer.h"
#include "platform/atomic_file.h"
#include "platform/process.h"

namespace ks {

class VideoWriter {
 public:
  // Each frame lasts `dt` seconds, within what players take: 1 to 240 frames a second.
  // Fails at once if ffmpeg or its encoder is missing, or the file cannot be written.
  VideoWriter(const fs::path& path, double dt);

  // Every frame must have the size of the first.
  bool accepts(Size size) const { return !encoder_ || size == size_; }
  void add(const Bitmap& frame);
  // Until this is called, nothing appears under the file's name.
  void commit();

 private:
  [[noreturn]] void failed();

  fs::path path_;
  AtomicFile file_;
  double framesPerSecond_;
  Size size_;
  std::optional<Process> encoder_;
};

}  // namespace ks
