// npy(FILE): a NumPy array, converted to the buffer's type. Empty while no file is named.
#include <kernelscope/npy.h>

#include "formats/npy_type.h"
#include "platform/files.h"
#include "sources/source.h"

namespace ks {
namespace {

HostArray arrayFor(const BufferSpec& buffer, const ElementType& type, const std::string& file) {
  HostArray array = parseNpy(readFile(file), file);
  if (!type.isUnmeasured()) array = asElementsOf(std::move(array), type, file);
  if (array.shape.empty()) array.shape = {1};
  if (buffer.extents.size() == 1) array.shape = {elementCount(array.shape)};
  if (!type.isUnmeasured() && (array.shape.size() > 3 || (type.image && array.shape.size() == 1))) {
    reject({file}, "its elements have shape {}, but '{}' can have {} to 3 dimensions",
           npyShapeText(array.shape), buffer.name, type.image ? 2 : 1);
  }
  return array;
}

SourceResult loadNpy(const SourceRequest& request) {
  request.requireArguments(1, "npy(FILE)");
  SourceResult result;
  if (request.arguments[0].text.empty()) return result;
  for (const BufferSpec* buffer : request.buffers) {
    result.arrays[buffer->name] = std::make_shared<HostArray>(
        arrayFor(*buffer, buffer->typeAmong(request.types), request.arguments[0].text));
  }
  return result;
}

}  // namespace

SourceKind sources::npy() {
  return {"npy", loadNpy};
}

}  // namespace ks
