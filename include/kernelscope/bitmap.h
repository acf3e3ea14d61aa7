// Pictures in host memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace ks {

// In pixels.
struct Size {
  int width = 0;
  int height = 0;

  std::size_t pixels() const { return static_cast<std::size_t>(width) * static_cast<std::size_t>(height); }
  bool operator==(const Size&) const = default;
};

// A finished picture: 8-bit RGBA, top row first.
struct Bitmap {
  Size size;
  std::vector<std::uint8_t> rgba;
  bool hasAlpha = false;  // if not, the fourth bytes mean nothing

  bool operator==(const Bitmap&) const = default;
};

// What becomes of a picture's transparency: a chequerboard shows through it, or it is kept.
enum class Alpha { Show, Keep };

// An 8-bit PNG, which may carry the text of a preset.
void writePng(const std::filesystem::path& path, const Bitmap& bitmap, const std::string& preset = "");

}  // namespace ks
