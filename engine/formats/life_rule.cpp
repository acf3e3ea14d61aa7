#include "formats/life_rule.h"

#include <algorithm>
#include <optional>

#include "base/text.h"

namespace ks {
namespace {

constexpr int kSurvivalShift = 9;

std::optional<std::uint32_t> readNeighbourCounts(std::string_view digits) {
  std::uint32_t counts = 0;
  for (const char digit : digits) {
    if (digit < '0' || digit > '8') return std::nullopt;
    counts |= 1U << (digit - '0');
  }
  return counts;
}

// `rule` is in lower case, with no spaces.
std::optional<std::uint32_t> readFates(std::string_view rule) {
  if (rule == "life" || rule == "conway'slife") rule = "b3/s23";
  if (rule == "highlife") rule = "b36/s23";
  const bool birthFirst = rule.starts_with('b');
  const bool lettered = birthFirst || rule.starts_with('s');
  if (lettered) rule.remove_prefix(1);
  const std::size_t middle = rule.find(!lettered ? '/' : birthFirst ? 's' : 'b');
  if (middle == std::string_view::npos) return std::nullopt;
  std::string_view front = rule.substr(0, middle);
  if (lettered && (front.ends_with('/') || front.ends_with('_'))) front.remove_suffix(1);
  const auto first = readNeighbourCounts(front);
  const auto second = readNeighbourCounts(rule.substr(middle + 1));
  if (!first || !second) return std::nullopt;
  return birthFirst ? *first | *second << kSurvivalShift : *second | *first << kSurvivalShift;
}

std::optional<Size> readTorus(std::string_view suffix) {
  const auto extents = split(suffix.substr(std::min<std::size_t>(1, suffix.size())), ',');
  if (!suffix.starts_with('t') || extents.size() > 2) return std::nullopt;
  const auto width = parseInteger(extents.front());
  const auto height = parseInteger(extents.back());
  if (!width || !height || std::min(*width, *height) < 0 || std::max(*width, *height) > kLargestLifeSide)
    return std::nullopt;
  return Size{static_cast<int>(*width), static_cast<int>(*height)};
}

}  // namespace

std::string LifeRule::text() const {
  std::string text = "B";
  for (int bit = 0; bit < 2 * kSurvivalShift; ++bit) {
    if (bit == kSurvivalShift) text += "/S";
    if (fates >> bit & 1) text += std::to_string(bit % kSurvivalShift);
  }
  return torus == Size{0, 0} ? text : fmt::format("{}:T{},{}", text, torus.width, torus.height);
}

LifeRule parseLifeRule(std::string_view text, const Location& where) {
  std::string rule = lowercase(text);
  std::erase_if(rule, [](char c) { return c == ' ' || c == '\t'; });
  const std::size_t colon = rule.find(':');
  const auto fates = readFates(rule.substr(0, colon));
  if (!fates) {
    reject(
        where,
        "the rule '{}' is not supported; a rule has two states and lists neighbour counts from 0 to 8, as in "
        "B3/S23",
        excerpt(trim(text)));
  }
  if (colon == std::string::npos) return {*fates};
  const auto torus = readTorus(rule.substr(colon + 1));
  if (!torus) {
    reject(where,
           "the grid of the rule '{}' is not supported; it must be a plain torus, as in :T72,48, of at most "
           "{} a side",
           excerpt(trim(text)), kLargestLifeSide);
  }
  return {*fates, *torus};
}

}  // namespace ks
