// Writes an H.264 MP4, a VP9 WebM or a GIF, as the name ends, through the ffmpeg program.
#pragma once

#include <optional>

#include "formats/png_writer.h"
#include "platform/atomic_file.h"
#include "platform/process.h"

namespace ks {

// A GIF counts in hundredths of a second, and browsers slow a frame of one hundredth to ten.
inline constexpr double kFastestGif = 50;

bool isVideoName(const fs::path& path);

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
