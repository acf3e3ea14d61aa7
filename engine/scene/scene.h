// A scene file, read and parsed but not compiled. It never changes; an edit makes a new Scene.
#pragma once

#include <kernelscope/scene.h>

#include <memory>
#include <string>
#include <vector>

#include "code/source_text.h"
#include "scene/scene_spec.h"
#include "scene/shaders.h"

namespace ks {

struct Scene {
  std::string name;  // the file's name without .cl
  SourceText source;
  SceneSpec spec;
  std::optional<SourceFile> borrowed;  // where the declarations came from, if not from file()
  std::vector<DrawShaders> shaders;    // for each of spec.draws

  const SourceFile& file() const { return source.files().front(); }
  const SourceFile& declarations() const { return borrowed ? *borrowed : file(); }
  // Each file of its code once: file(), the includes, and the shaders.
  std::vector<SourceFile> files() const;
  // What loadScene takes to find this scene again, from any folder.
  std::string reference() const;
};

inline constexpr const char* kFirstScene = "particles";

// The kernels of `code`, under the declarations of another file if one is given. Its own are then ignored.
ScenePtr makeScene(const SourceFile& code, const std::optional<SourceFile>& borrowed,
                   const FileFinder& find = findOnDisk);
// From the files() of an earlier one. It reads nothing from disk.
ScenePtr remakeScene(const std::vector<SourceFile>& files, const std::optional<SourceFile>& borrowed);

// Writes the scene's text to `path`, and beside it the includes and shaders that stood beside the original.
void copyScene(const Scene& scene, const std::string& path);

}  // namespace ks
