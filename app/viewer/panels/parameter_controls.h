// The widget for each type of parameter. Each fills the width that has been set for the next item.
#pragma once

#include "scene/gradient.h"
#include "scene/parameters.h"
#include "viewer/panels/widgets.h"

namespace ks {

// These return the new text of the parameter, if it was changed.
std::optional<std::string> editParameter(const ParamSpec& param, Value value);
// An empty gradient begins as `start`. `chosen` is the stop whose colour is being picked.
std::optional<std::string> editGradient(const std::string& text, const std::string& start,
                                        std::size_t& chosen);

// If it `goesRound`, its right end blends back into its left.
void drawGradient(const Gradient& gradient, const ui::Box& box, bool goesRound);

}  // namespace ks
