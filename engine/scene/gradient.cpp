#include "scene/gradient.h"

#include <algorithm>
#include <glm/common.hpp>

#include "base/text.h"
#include "scene/parameters.h"

namespace ks {

Gradient parseGradient(std::string_view text, const Location& where) {
  if (trim(text).empty()) return {};
  const std::vector<std::string_view> stops = split(text, ',');
  if (stops.size() > kMostGradientStops) reject(where, "a gradient has at most {} stops", kMostGradientStops);
  Gradient gradient;
  for (const std::string_view stop : stops) {
    const std::size_t colon = stop.find(':');
    const std::optional<double> place = colon == std::string_view::npos
                                            ? static_cast<double>(gradient.size()) / stops.size()
                                            : parseNumber(trim(stop.substr(0, colon)));
    const std::string_view color = trim(stop.substr(colon + 1));
    if (!place || *place < 0 || *place > 1 || !color.starts_with('#'))
      reject(where,
             "a gradient's stop is a colour, which may follow its place from 0 to 1, as in 0.2:#ff8000; not "
             "'{}'",
             excerpt(stop));
    const std::vector<double> rgb =
        ParamSpec{.name = "stop", .type = ParamType::Color}.parse(color, where).numbers;
    gradient.push_back({static_cast<float>(*place), glm::vec3(rgb[0], rgb[1], rgb[2])});
  }
  std::ranges::stable_sort(gradient, {}, &GradientStop::place);
  return gradient;
}

std::string formatGradient(const Gradient& gradient) {
  std::vector<std::string> stops;
  for (const auto& [place, color] : gradient) {
    const glm::ivec3 bytes(glm::round(255.0F * glm::clamp(color, 0.0F, 1.0F)));
    stops.push_back(fmt::format("{:.3g}:#{:02x}{:02x}{:02x}", place, bytes.r, bytes.g, bytes.b));
  }
  return join(stops, ",");
}

glm::vec3 colorAt(const Gradient& gradient, float place) {
  const auto next = std::ranges::upper_bound(gradient, place, {}, &GradientStop::place);
  const GradientStop from =
      next == gradient.begin() ? GradientStop{gradient.back().place - 1, gradient.back().color} : *(next - 1);
  const GradientStop to =
      next == gradient.end() ? GradientStop{gradient.front().place + 1, gradient.front().color} : *next;
  return glm::mix(from.color, to.color,
                  to.place > from.place ? (place - from.place) / (to.place - from.place) : 0.0F);
}

}  // namespace ks
