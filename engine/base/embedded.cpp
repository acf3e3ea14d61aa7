#include "base/embedded.h"

namespace ks {

std::optional<std::string_view> findEmbedded(std::string_view path) {
  for (const auto group : {embedded::kernels(), embedded::shaders(), embedded::assets()}) {
    for (const EmbeddedFile& file : group) {
      if (file.path == path) return file.bytes;
    }
  }
  return std::nullopt;
}

std::vector<EmbeddedFile> listEmbedded(std::string_view folder) {
  std::vector<EmbeddedFile> found;
  for (const auto group : {embedded::kernels(), embedded::shaders(), embedded::assets()}) {
    for (const EmbeddedFile& file : group) {
      if (file.path.substr(0, file.path.rfind('/') + 1) == folder) found.push_back(file);
    }
  }
  return found;
}

}  // namespace ks
