// The parts of declarations that say what a kernel's arguments get: bindings, samplers and images' formats.
#pragma once

#include "scene/declaration.h"
#include "scene/scene_spec.h"

namespace ks {

// From what stands between the brackets of `run KERNEL(...)`. `size=(8,n)` gives "size[0]" and "size[1]".
std::vector<PassArgument> readPassArguments(const std::vector<Word>& words);

SamplerSpec readSampler(const Word& name, Declaration& line);
// An image's pixels: float4, unless `format=` says otherwise.
ElementType readImageFormat(Declaration& line);

}  // namespace ks
