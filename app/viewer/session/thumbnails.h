// The pictures on the gallery's cards of the user's own scenes and presets.
#pragma once

#include <kernelscope/bitmap.h>

#include "platform/paths.h"

namespace ks {

// Whether the gallery lists this scene or preset under "Yours".
bool isOwnGalleryFile(const fs::path& file);
// The card's picture of such a file lies beside it.
fs::path thumbnailOf(const fs::path& file);
void saveThumbnail(const fs::path& file, const Bitmap& picture);

}  // namespace ks
