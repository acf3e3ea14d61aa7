// palette(COLOURS, ...): the first of them that is set, as uchar4. Each is a .map or .gpl file, or a
// gradient. Empty while none is set.
#include <algorithm>
#include <glm/common.hpp>

#include "formats/palette.h"
#include "platform/files.h"
#include "scene/gradient.h"
#include "sources/source.h"

namespace ks {
namespace {

std::vector<Swatch> swatchesOf(const Gradient& gradient) {
  std::vector<Swatch> swatches(256);
  for (std::size_t i = 0; i < swatches.size(); ++i) {
    const glm::vec3 color = glm::round(255.0F * colorAt(gradient, static_cast<float>(i) / swatches.size()));
    for (int c = 0; c < 3; ++c) swatches[i][c] = static_cast<std::uint8_t>(color[c]);
  }
  return swatches;
}

SourceResult loadPalette(const SourceRequest& request) {
  if (request.arguments.empty()) request.requireArguments(1, "palette(FILE)");
  const auto given =
      std::ranges::find_if(request.arguments, [](const Value& value) { return !value.text.empty(); });
  SourceResult result;
  if (given == request.arguments.end()) return result;
  const std::string& text = given->text;
  const bool isGradient = !given->numbers.empty();
  auto array = std::make_shared<HostArray>(HostArray{.type = {Scalar::UChar, 4}});
  for (const auto& [red, green, blue] :
       isGradient ? swatchesOf(parseGradient(text)) : parsePalette(readFile(text, kSceneFileLimit), text))
    array->bytes.insert(array->bytes.end(),
                        {std::byte{red}, std::byte{green}, std::byte{blue}, std::byte{255}});
  array->shape = {std::ssize(array->bytes) / 4};
  for (const BufferSpec* buffer : request.buffers) result.arrays[buffer->name] = array;
  return result;
}

}  // namespace

SourceKind sources::palette() {
  return {"palette", loadPalette};
}

}  // namespace ks
