// palette(FILE): the colours of a .map or .gpl file, as uchar4. Empty while no file is named.
#include "formats/palette.h"
#include "platform/files.h"
#include "sources/source.h"

namespace ks {
namespace {

SourceResult loadPalette(const SourceRequest& request) {
  request.requireArguments(1, "palette(FILE)");
  const std::string& path = request.arguments[0].text;
  SourceResult result;
  if (path.empty()) return result;
  auto array = std::make_shared<HostArray>(HostArray{.type = {Scalar::UChar, 4}});
  for (const auto& [red, green, blue] : parsePalette(readFile(path, kSceneFileLimit), path))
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
