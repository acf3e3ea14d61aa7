// A .ksz file: a ZIP of a preset with the code and data that it needs, to send to someone.
#pragma once

#include <kernelscope/preset.h>

#include "formats/zip_archive.h"
#include "scene/scene.h"

namespace ks {

bool isPackedScene(const std::string& name);

// The paths in `preset` are ones that we can open as they stand.
void packScene(const std::string& path, const Scene& scene, Preset preset);

// One that has been read into memory, and found to name nothing outside itself.
class PackedScene {
 public:
  explicit PackedScene(const std::string& path);

  const std::string& path() const { return path_; }
  bool holdsCode() const;
  std::vector<std::string> fileNames() const;
  // Into a folder of its own in the user's data. What is there already, the user may have edited, and it
  // stays.
  Preset unpack() const;

 private:
  std::string path_;
  std::string digest_;
  std::vector<ZippedFile> files_;
  Preset preset_;
};

}  // namespace ks
