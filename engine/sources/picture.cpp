// picture(FILE): a PNG or JPEG, in any type that pictureAs takes. Empty while no file is named.
#include "formats/picture.h"
#include "sources/source.h"

namespace ks {
namespace {

SourceResult loadPicture(const SourceRequest& request) {
  request.requireArguments(1, "picture(FILE)");
  SourceResult result;
  if (request.arguments[0].text.empty()) return result;
  const Picture picture = readPicture(request.arguments[0].text);
  for (const BufferSpec* buffer : request.buffers)
    result.arrays[buffer->name] = std::make_shared<HostArray>(pictureAs(picture, *buffer));
  return result;
}

}  // namespace

SourceKind sources::picture() {
  return {"picture", loadPicture};
}

}  // namespace ks
