// A scene file, read and parsed but not compiled. It never changes; an edit makes a new Scene.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "scene/scene_spec.h"
#include "scene/source_text.h"

namespace ks {

struct Scene {
  std::string name;  // the file's name without .cl
  SourceText source;
  SceneSpec spec;
  std::optional<SourceFile> borrowed;  // where the declarations came from, if not from file()

  const SourceFile& file() const { return source.files().front(); }
  const SourceFile& declarations() const { return borrowed ? *borrowed : file(); }
  // What loadScene takes to find this scene again, from any folder.
  std::string reference() const;
};

using ScenePtr = std::shared_ptr<const Scene>;

inline constexpr const char* kFirstScene = "particles";

std::vector<std::string> shippedSceneNames();

ScenePtr makeScene(const SourceFile& file);
// The kernels of `code` under the declarations of another file. Its own are ignored.
ScenePtr makeScene(const SourceFile& code, const SourceFile& declarations);

// A shipped scene by name, or a .cl file by path.
ScenePtr loadScene(const std::string& nameOrPath);

// Writes the scene's text to `path`, and beside it the includes that stood beside the original.
void copyScene(const Scene& scene, const std::string& path);

}  // namespace ks
