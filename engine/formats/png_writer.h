// Writes 8-bit PNG files, band by band if need be, with an optional preset in a text chunk.
#pragma once

#include <kernelscope/bitmap.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "platform/files.h"

namespace ks {

inline constexpr std::size_t kMostPixelsWritten = 16'000'000'000;

class PngWriter {
 public:
  PngWriter(const fs::path& path, Size size, bool hasAlpha, const std::string& preset);
  ~PngWriter();

  // Whole rows of RGBA, from the top.
  void writeRows(std::span<const std::uint8_t> rgba);
  // Until this is called, nothing appears under the file's name.
  void commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// The bytes of a file, for a picture that goes inside another.
std::string encodePng(const Bitmap& bitmap);

// False for one that was cut short, as by a copy that failed.
bool endsAsPng(const fs::path& path);

// The preset that a PNG of ours carries.
std::optional<std::string> findPngPreset(std::string_view bytes);

}  // namespace ks
