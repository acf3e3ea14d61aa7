#include "viewer/gallery.h"

#include <algorithm>

#include "base/embedded.h"
#include "viewer/session/thumbnails.h"

namespace ks {

std::unique_ptr<GlTexture> textureOf(const Bitmap& bitmap) {
  auto texture = std::make_unique<GlTexture>(bitmap.size);
  texture->upload(bitmap.rgba.data());
  return texture;
}

std::unique_ptr<GlTexture> textureOf(const Picture& picture) {
  Bitmap bitmap{picture.size, std::vector<std::uint8_t>(picture.rgba.size())};
  std::ranges::transform(picture.rgba, bitmap.rgba.begin(), [](std::uint16_t value) { return value >> 8; });
  return textureOf(bitmap);
}

const GlTexture* Gallery::thumbnail(const LibraryEntry& entry) {
  const auto [known, isNew] = thumbnails_.try_emplace({entry.isOwn, entry.input});
  if (!isNew) return known->second.get();
  try {
    if (entry.isOwn)
      known->second = textureOf(readPicture(thumbnailOf(entry.input)));
    else if (const auto bytes = findEmbedded(fmt::format("assets/thumbnails/{}.jpg", entry.input)))
      known->second = textureOf(decodePicture(*bytes, entry.input));
  } catch (const InputError&) {
    // It gets one when it is next opened.
  }
  return known->second.get();
}

void Gallery::forget() {
  std::erase_if(thumbnails_, [](const auto& entry) { return entry.first.first; });
}

}  // namespace ks
