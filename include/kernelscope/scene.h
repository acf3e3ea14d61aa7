// Opening scenes. A Scene is a file that has been read and parsed, but not compiled. It never changes.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace ks {

struct SourceFile {
  std::string path;
  std::string text;
  bool embedded = false;

  static SourceFile fromDisk(const std::string& path);
  static SourceFile fromEmbedded(const std::string& path);
  bool operator==(const SourceFile&) const = default;
};

struct Scene;
using ScenePtr = std::shared_ptr<const Scene>;

// The parameters that somebody has set, as text. The rest keep their defaults.
using Settings = std::map<std::string, std::string, std::less<>>;

std::vector<std::string> shippedSceneNames();
// A shipped scene by name, or a .cl file by path.
ScenePtr loadScene(const std::string& nameOrPath);
ScenePtr makeScene(const SourceFile& file);

}  // namespace ks
