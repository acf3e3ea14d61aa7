// Writes 8-bit RGB PNG files, band by band if need be, with an optional preset in a text chunk.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/size.h"

namespace ks {

inline constexpr std::size_t kMostPixelsWritten = 16'000'000'000;

// A finished picture: 8-bit RGBA, top row first.
struct Bitmap {
  Size size;
  std::vector<std::uint8_t> rgba;

  bool operator==(const Bitmap&) const = default;
};

class PngWriter {
 public:
  PngWriter(const fs::path& path, Size size, const std::string& preset = "");
  ~PngWriter();

  // Whole rows of RGBA, from the top.
  void writeRows(std::span<const std::uint8_t> rgba);
  // Until this is called, nothing appears under the file's name.
  void commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

void writePng(const fs::path& path, const Bitmap& bitmap, const std::string& preset = "");

// The bytes of a file, for a picture that goes inside another.
std::string encodePng(const Bitmap& bitmap);

// The preset that a PNG of ours carries.
std::optional<std::string> findPngPreset(std::string_view bytes);

}  // namespace ks
