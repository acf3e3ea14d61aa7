// Reads PNG and JPEG pictures, upright and in sRGB: an EXIF orientation and a colour profile are applied.
#pragma once

#include <kernelscope/bitmap.h>
#include <kernelscope/host_array.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/files.h"
#include "scene/scene_spec.h"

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
// With no path, the still life that we ship, at `sampleSize` if one is given.
Picture readPictureOrSample(const std::string& path, std::optional<Size> sampleSize = {});

// As uchar4, as float4 or image from 0 to 1, or as ushort: the luma, from 0 to 65535.
HostArray pictureAs(const Picture& picture, const BufferSpec& buffer);

}  // namespace ks
