#include "formats/palette.h"

#include <kernelscope/diagnostic.h>

#include <algorithm>

#include "base/text.h"

namespace ks {
namespace {

bool isPaletteHeading(std::string_view line) {
  const std::string lower = lowercase(line);
  return std::ranges::any_of(std::array{"gimp palette", "name:", "columns:", "channels:", "#", ";"},
                             [&](const char* start) { return lower.starts_with(start); });
}

// Whatever follows the third number is a name or a comment.
Swatch readSwatch(std::string_view line, const Location& where) {
  constexpr std::string_view kGaps = " \t,;";
  Swatch swatch{};
  std::size_t end = 0;
  for (std::uint8_t& channel : swatch) {
    const std::size_t start = std::min(line.size(), line.find_first_not_of(kGaps, end));
    end = line.find_first_of(kGaps, start);
    const auto value = parseInteger(line.substr(start, end - start));
    if (!value || *value < 0 || *value > 255)
      reject(where, "a colour is three whole numbers from 0 to 255, as in '255 128 0', not '{}'",
             excerpt(line));
    channel = static_cast<std::uint8_t>(*value);
  }
  return swatch;
}

}  // namespace

std::vector<Swatch> parsePalette(std::string_view bytes, const std::string& file) {
  const std::string text = normalizeText(bytes);
  std::vector<Swatch> swatches;
  int number = 0;
  for (const std::string_view untrimmed : split(text, '\n')) {
    ++number;
    const std::string line(trim(withPlainSpaces(untrimmed)));
    // DOS editors ended a file with Ctrl-Z.
    if (line.starts_with('\x1A')) break;
    if (!line.empty() && !isPaletteHeading(line)) swatches.push_back(readSwatch(line, {file, number}));
  }
  if (swatches.empty()) reject({file}, "the palette has no colours");
  return swatches;
}

}  // namespace ks
