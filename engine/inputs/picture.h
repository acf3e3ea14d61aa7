// Reads PNG and JPEG pictures.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "base/size.h"

namespace ks {

inline constexpr std::size_t kMostPixelsRead = 1'000'000'000;

// RGBA display values from 0 to 65535, top row first.
struct Picture {
  Size size;
  std::vector<std::uint16_t> rgba;
};

// `file` is for messages.
Picture decodePicture(std::string_view bytes, const std::string& file);
Picture readPicture(const fs::path& path);

}  // namespace ks
