// Reads the `show` lines that draw geometry.
#pragma once

#include "scene/declaration.h"
#include "scene/draw_spec.h"

namespace ks {

// `line` stands after the word that names the kind. Its `if=` is left to the caller.
DrawSpec readDraw(Declaration& line, DrawKind kind);

}  // namespace ks
