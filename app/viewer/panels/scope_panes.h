// What the scope adds to the editor: marks in its margin, and a pane under the code.
#pragma once

#include "viewer/panels/code_view.h"

namespace ks {

LineNotes costNotes(const Scope& scope, const Document& document);
void drawCostPane(Scope& scope);

LineNotes stepNotes(const Scope& scope, const Document& document);
void drawStepPane(Scope& scope);

}  // namespace ks
