#include "viewer/session/thumbnails.h"

#include <algorithm>
#include <array>

#include "base/digest.h"
#include "platform/system.h"

namespace ks {

bool isSceneOrPreset(const fs::path& file) {
  return hasSuffix(file, ".cl") || (hasSuffix(file, ".toml") && !hasSuffix(file, ".f3.toml"));
}

bool isOwnGalleryFile(const fs::path& file) {
  if (file.empty()) return false;
  const fs::path inside = fs::path(fullPath(file)).lexically_relative(fullPath(userFolder(UserFolder::Data)));
  return !inside.empty() &&
         (*inside.begin() == "scenes" || *inside.begin() == "presets" || *inside.begin() == "received");
}

fs::path thumbnailOf(const fs::path& file) {
  if (isOwnGalleryFile(file)) return file.string() + ".png";
  return userFolder(UserFolder::Cache) / "thumbnails" / (digestOf(fullPath(file)) + ".png");
}

// The middle of the picture, with each pixel the mean of those that it covers.
void saveThumbnail(const fs::path& file, const Bitmap& picture) {
  constexpr Size kCard{384, 216};
  const auto [width, height] = picture.size;
  const double scale = std::min(1.0 * width / kCard.width, 1.0 * height / kCard.height);
  const auto span = [&](int at, int cardSide, int side) {
    const auto edge = [&](int i) { return static_cast<int>(side / 2.0 + (i - cardSide / 2.0) * scale); };
    const int first = std::clamp(edge(at), 0, side - 1);
    return std::pair(first, std::clamp(edge(at + 1), first + 1, side));
  };
  Bitmap card{kCard};
  for (std::size_t i = 0; i < kCard.pixels(); ++i) {
    const auto [left, right] = span(i % kCard.width, kCard.width, width);
    const auto [top, bottom] = span(i / kCard.width, kCard.height, height);
    std::array<int, 4> sums{};
    for (std::size_t y = top; std::cmp_less(y, bottom); ++y) {
      for (int byte = 4 * left; byte < 4 * right; ++byte)
        sums[byte % 4] += picture.rgba[4 * y * width + byte];
    }
    for (const int sum : sums) card.rgba.push_back(sum / ((right - left) * (bottom - top)));
  }
  ensureFolder(thumbnailOf(file).parent_path());
  writePng(thumbnailOf(file), card);
}

}  // namespace ks
