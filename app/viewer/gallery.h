// The pictures on the gallery's cards.
#pragma once

#include <kernelscope/bitmap.h>

#include <map>
#include <memory>

#include "formats/picture.h"
#include "gl/gl_objects.h"
#include "viewer/session/library.h"

namespace ks {

class Gallery {
 public:
  // Loaded on first use, which needs the window's GL context. Null if it has none.
  const GlTexture* thumbnail(const LibraryEntry& entry);
  // The user's own may have been drawn again.
  void forget();

 private:
  std::map<std::pair<bool, std::string>, std::unique_ptr<GlTexture>> thumbnails_;
};

std::unique_ptr<GlTexture> textureOf(const Bitmap& bitmap);
std::unique_ptr<GlTexture> textureOf(const Picture& picture);

}  // namespace ks
