// A lesson's prose: wrapped, with air between the lines, and `code` in the code's font.
#pragma once

#include <string>
#include <string_view>

#include "viewer/theme.h"

namespace ks::ui {

void prose(std::string_view text, ImU32 color = palette::kText);

// With line ends put in so that it fits. ImGui's own wrapping would also break a number at its point.
std::string brokenAtSpaces(std::string text, float width);

}  // namespace ks::ui
