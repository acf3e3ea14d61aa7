// Matches a kernel's arguments to parameters, buffers and built-ins by name, and checks their types.
#pragma once

#include "runtime/compiled_scene.h"

namespace ks {

BoundPass bindPass(const PassSpec& pass, const Scene& scene, const Program& program, const OwnTypes& types,
                   const ComputeContext& compute);

}  // namespace ks
