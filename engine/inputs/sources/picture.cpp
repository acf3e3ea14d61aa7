// picture(FILE): a PNG or JPEG as uchar4, or as float4 or image from 0 to 1. Empty while no file is named.
#include "inputs/picture.h"

#include "inputs/source.h"

namespace ks {
namespace {

HostArray pixelsAs(const Picture& picture, const BufferSpec& buffer) {
  const bool floats = buffer.type.scalar == Scalar::Float;
  if (buffer.type.lanes != 4 || (!floats && buffer.type.scalar != Scalar::UChar)) {
    reject(buffer.location, "a picture fills a buffer of uchar4, float4 or image");
  }
  HostArray array = HostArray::zeros(buffer.type, {picture.size.width, picture.size.height});
  for (std::size_t i = 0; i < picture.rgba.size(); ++i) {
    if (floats)
      array.as<float>()[i] = picture.rgba[i] / 65535.0F;
    else
      array.as<std::uint8_t>()[i] = (picture.rgba[i] + 128) / 257;
  }
  return array;
}

SourceResult loadPicture(const SourceRequest& request) {
  request.requireArguments(1, "picture(FILE)");
  SourceResult result;
  if (request.arguments[0].text.empty()) return result;
  const Picture picture = readPicture(request.arguments[0].text);
  for (const BufferSpec* buffer : request.buffers) {
    result.arrays[buffer->name] = std::make_shared<HostArray>(pixelsAs(picture, *buffer));
  }
  return result;
}

}  // namespace

SourceKind sources::picture() {
  return {"picture", loadPicture};
}

}  // namespace ks
