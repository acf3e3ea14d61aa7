// Colours round a circle, as text: "#000000,#ff8000", evenly spaced, or "0:#000000,0.2:#ff8000".
#pragma once

#include <kernelscope/diagnostic.h>

#include <glm/vec3.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

inline constexpr std::size_t kMostGradientStops = 256;

struct GradientStop {
  float place = 0;  // from 0 to 1
  glm::vec3 color{0};
};
// In the order of their places.
using Gradient = std::vector<GradientStop>;

// No text is no stops.
Gradient parseGradient(std::string_view text, const Location& where = {});
std::string formatGradient(const Gradient& gradient);
// Past the last stop it blends back into the first. There must be one.
glm::vec3 colorAt(const Gradient& gradient, float place);

}  // namespace ks
