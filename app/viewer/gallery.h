// What there is to open: the shipped scenes and presets, and the user's own.
#pragma once

#include <kernelscope/preset.h>

#include <memory>
#include <vector>

#include "formats/png_writer.h"
#include "gl/gl_objects.h"

namespace ks {

struct GalleryEntry {
  enum class Shelf { Scenes, Presets, Yours };

  Shelf shelf = Shelf::Scenes;
  std::string input;  // as the command line would take it
  std::string title;
  std::string description;
  std::shared_ptr<const GlTexture> thumbnail;
};

class Gallery {
 public:
  // Gathered on first use, which needs the window's GL context.
  const std::vector<GalleryEntry>& entries();
  void forget() { entries_.clear(); }

 private:
  std::vector<GalleryEntry> entries_;
};

}  // namespace ks
