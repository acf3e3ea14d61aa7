// padded(FILE): like photo(FILE), but each clear pixel takes the colour of the nearest one that shows. A
// filter that knows nothing of alpha then cannot bring a hidden colour to light.
#include <algorithm>
#include <queue>

#include "formats/picture.h"
#include "sources/source.h"

namespace ks {
namespace {

// Breadth first, outwards from the pixels that show.
void padClearPixels(Picture& picture) {
  const std::size_t width = picture.size.width;
  std::vector<bool> hasColor(picture.size.pixels());
  for (std::size_t i = 0; i < hasColor.size(); ++i) hasColor[i] = picture.rgba[4 * i + 3] > 0;
  std::queue<std::size_t> front;
  const auto spreadFrom = [&](std::size_t from) {
    const std::size_t x = from % width;
    for (const std::size_t to :
         {x > 0 ? from - 1 : from, x + 1 < width ? from + 1 : from, from - width, from + width}) {
      if (to >= hasColor.size() || hasColor[to]) continue;
      std::copy_n(&picture.rgba[4 * from], 3, &picture.rgba[4 * to]);
      hasColor[to] = true;
      front.push(to);
    }
  };
  if (std::find(hasColor.begin(), hasColor.end(), false) == hasColor.end()) return;
  for (std::size_t i = 0; i < hasColor.size(); ++i) {
    if (picture.rgba[4 * i + 3] > 0) spreadFrom(i);
  }
  for (; !front.empty(); front.pop()) spreadFrom(front.front());
}

SourceResult loadPadded(const SourceRequest& request) {
  request.requireArguments(1, "padded(FILE)");
  Picture picture = readPictureOrSample(request.arguments[0].text, request.sampleSize());
  padClearPixels(picture);
  SourceResult result;
  for (const BufferSpec* buffer : request.buffers)
    result.arrays[buffer->name] = std::make_shared<HostArray>(pictureAs(picture, *buffer));
  return result;
}

}  // namespace

SourceKind sources::padded() {
  return {"padded", loadPadded};
}

}  // namespace ks
