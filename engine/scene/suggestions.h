// The `//@` lines that a plain file of kernels needs, worked out from their arguments. Sizes and values are
// guesses: only the host program that the kernels came from knows them.
#pragma once

#include "scene/scene.h"

namespace ks {

// Empty if it needs none.
std::string suggestDeclarations(const std::string& code);
// The same, for the end of a message. A scene that has declarations gets no offer.
std::string offerOfDeclarations(const std::string& code);
std::string offerOfDeclarations(const Scene& scene);
// Takes them out of such a message again.
std::string declarationsOfferedIn(const std::string& message);

}  // namespace ks
