// The pictures on the gallery's cards of the user's own scenes and presets.
#pragma once

#include <kernelscope/bitmap.h>

#include "platform/paths.h"

namespace ks {

bool isSceneOrPreset(const fs::path& file);
// Whether it is in the folders that we keep for them.
bool isOwnGalleryFile(const fs::path& file);
// The card's picture of such a file lies beside it, and that of any other in the cache.
fs::path thumbnailOf(const fs::path& file);
void saveThumbnail(const fs::path& file, const Bitmap& picture);

}  // namespace ks
