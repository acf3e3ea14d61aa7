// Reads what follows the verb on a `check` line.
#pragma once

#include "scene/check_spec.h"
#include "scene/declaration.h"

namespace ks {

void readCheck(Declaration& line, CheckSpec& checks);

// The settings of `check with` and of `explain`.
CheckCase readCase(Declaration& line);

}  // namespace ks
