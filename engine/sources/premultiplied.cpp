// premultiplied(FILE): like photo(FILE), as float4 or image, with each colour multiplied by its alpha.
// Sums of such pixels weigh each by how much it covers, and `show screen alpha` takes them as they are.
#include "formats/picture.h"
#include "sources/source.h"

namespace ks {
namespace {

SourceResult loadPremultiplied(const SourceRequest& request) {
  request.requireArguments(1, "premultiplied(FILE)");
  const Picture picture = readPictureOrSample(request.arguments[0].text, request.sampleSize());
  SourceResult result;
  for (const BufferSpec* buffer : request.buffers) {
    if (buffer->type.scalar != Scalar::Float)
      reject(buffer->location, "premultiplied(FILE) fills a buffer of float4 or image");
    const auto array = std::make_shared<HostArray>(pictureAs(picture, *buffer));
    const std::span<float> values = array->as<float>();
    for (std::size_t i = 0; i < values.size(); i += 4) {
      for (std::size_t c = i; c < i + 3; ++c) values[c] *= values[i + 3];
    }
    result.arrays[buffer->name] = array;
  }
  return result;
}

}  // namespace

SourceKind sources::premultiplied() {
  return {"premultiplied", loadPremultiplied};
}

}  // namespace ks
