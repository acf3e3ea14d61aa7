// The `//@` lines that a plain file of kernels needs, worked out from their arguments. Sizes and values are
// guesses: only the host program that the kernels came from knows them.
#pragma once

#include "scene/scene.h"

namespace ks {

// Empty if the scene has declarations, or needs none.
std::string suggestDeclarations(const Scene& scene);
// The same, for the end of a message.
std::string offerOfDeclarations(const Scene& scene);

}  // namespace ks
