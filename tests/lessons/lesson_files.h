// The shipped lessons, by their file names without ".cl".
#pragma once

#include <string>

#include "scene/scene.h"

namespace ks::test {

inline SourceFile lessonFile(const std::string& name) {
  return SourceFile::fromEmbedded("kernels/lessons/" + name + ".cl");
}

inline SourceFile solutionFile(const std::string& name) {
  return SourceFile::fromEmbedded("kernels/lessons/solutions/" + name + ".cl");
}

}  // namespace ks::test
