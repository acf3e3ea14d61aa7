#include "inputs/picture.h"

#include <stb_image.h>

#include <algorithm>
#include <climits>
#include <memory>

#include "base/diagnostic.h"

namespace ks {

Picture decodePicture(std::string_view bytes, const std::string& file) {
  const Location where{file};
  if (!bytes.starts_with("\x89PNG") && !bytes.starts_with("\xFF\xD8"))
    reject(where, "this is not a PNG or JPEG picture");
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const int length = static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX));
  Size size;
  int channels = 0;
  if (stbi_info_from_memory(data, length, &size.width, &size.height, &channels) &&
      size.pixels() > kMostPixelsRead) {
    reject(where, "the picture is {}x{}; the limit is 1 gigapixel", size.width, size.height);
  }
  const std::unique_ptr<stbi_us, void (*)(void*)> pixels(
      stbi_load_16_from_memory(data, length, &size.width, &size.height, &channels, 4), stbi_image_free);
  if (!pixels) reject(where, "the picture is damaged or cut short ({})", stbi_failure_reason());
  return {size, {pixels.get(), pixels.get() + size.pixels() * 4}};
}

Picture readPicture(const fs::path& path) {
  return decodePicture(readFile(path), path.string());
}

}  // namespace ks
