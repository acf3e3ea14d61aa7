#include "deep_zoom/zoom_location.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "deep_zoom/fractal.h"

namespace ks {
namespace {

[[noreturn]] void rejectEntry(const LocationEntry& entry, std::string_view wanted) {
  reject(entry.location, "'{}' must be {}, not '{}'{}", entry.key, wanted, excerpt(entry.text),
         entry.text.find(',') == std::string::npos ? "" : "; write decimals with a point, and no commas");
}

}  // namespace

BigReal LocationEntry::coordinate() const {
  const auto value = withContext([&] { return BigReal::parse(text); },
                                 [&](Diagnostic& problem) {
                                   problem = {location, fmt::format("in '{}', {}", key, problem.message)};
                                 });
  if (!value) rejectEntry(*this, "a decimal number");
  return *value;
}

BigReal LocationEntry::heightFromZoom() const {
  const BigReal zoom = coordinate();
  if (!zoom.isPositive()) rejectEntry(*this, "above 0");
  return BigReal(4) / zoom.withBits(80);
}

double LocationEntry::number() const {
  const auto value = parseNumber(text);
  if (!value) rejectEntry(*this, "a number");
  return *value;
}

double LocationEntry::angle() const {
  return std::fmod(number(), 360);
}

std::int64_t LocationEntry::whole(std::int64_t low, std::int64_t high) const {
  const auto value = parseInteger(text);
  if (!value || *value < low || *value > high)
    rejectEntry(*this, fmt::format("a whole number from {} to {}", low, high));
  return *value;
}

std::int64_t LocationEntry::iterations() const {
  return whole(1, kMostIterations);
}

double LocationEntry::bailout(std::vector<Diagnostic>& warnings) const {
  const double asked = number();
  if (asked <= 0) rejectEntry(*this, "above 0");
  const double taken = std::clamp(asked, 2.0, 1e6);
  if (taken != asked)
    warnings.push_back({location,
                        fmt::format("'{}' is {}; the nearest that we take is {}", key, asked, taken),
                        Severity::Warning});
  return taken;
}

}  // namespace ks
