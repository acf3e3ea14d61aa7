// The GLSL of a `show` line, and what in the scene feeds its attributes and uniforms. This needs no OpenGL.
#pragma once

#include "code/source_text.h"
#include "scene/scene_spec.h"

namespace ks {

struct DrawShaders {
  SourceText vertex;
  SourceText fragment;
};

// For each of `spec.draws`, whose attributes and uniforms it completes. Files are looked for as includes of
// `declarations` are.
std::vector<DrawShaders> loadShaders(SceneSpec& spec, const SourceFile& declarations, const FileFinder& find);

}  // namespace ks
