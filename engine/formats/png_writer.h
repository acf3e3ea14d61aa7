// Writes 8-bit PNG files, band by band if need be, with an optional preset in a text chunk. The rows are
// compressed on all cores, in strips whose height follows from the width alone, so the bytes are always the
// same.
#pragma once

#include <kernelscope/bitmap.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/pipeline.h"
#include "platform/files.h"

namespace ks {

inline constexpr std::size_t kMostPixelsWritten = 16'000'000'000;

// It only adds jobs to the pipeline, which may outlive it. The file is there once they have finished.
class PngWriter {
 public:
  PngWriter(Pipeline& pipeline, const fs::path& path, Size size, bool hasAlpha, const std::string& preset);

  // Whole rows of RGBA, from the top.
  void writeRows(std::vector<std::uint8_t> rgba);
  // Until this is called, nothing appears under the file's name.
  void commit();

 private:
  struct Output;
  using Rows = std::shared_ptr<const std::vector<std::uint8_t>>;

  void sendStrip(const Rows& owner, std::span<const std::uint8_t> rgba);

  Pipeline& pipeline_;
  std::shared_ptr<Output> output_;
  std::size_t width_;
  bool hasAlpha_;
  std::vector<std::uint8_t> leftOver_;  // less than a strip
};

void writePng(Pipeline& pipeline, const fs::path& path, Bitmap bitmap, const std::string& preset);

// The bytes of a file, for a picture that goes inside another.
std::string encodePng(const Bitmap& bitmap);

// False for one that was cut short, as by a copy that failed.
bool endsAsPng(const fs::path& path);

// The preset that a PNG of ours carries.
std::optional<std::string> findPngPreset(std::string_view bytes);

}  // namespace ks
