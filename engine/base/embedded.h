// The kernels, shaders and assets that are compiled into the executable, named by their path in the
// source tree, such as "kernels/scenes/particles.cl".
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace ks {

struct EmbeddedFile {
  std::string_view path;
  std::string_view bytes;
};

std::optional<std::string_view> findEmbedded(std::string_view path);

// The files directly in a folder such as "kernels/scenes/", sorted by path.
std::vector<EmbeddedFile> listEmbedded(std::string_view folder);

// Defined by the build.
namespace embedded {
std::span<const EmbeddedFile> kernels();
std::span<const EmbeddedFile> shaders();
std::span<const EmbeddedFile> assets();
std::span<const EmbeddedFile> host_code();  // only with the course
std::span<const EmbeddedFile> fonts();      // only with the viewer
}  // namespace embedded

}  // namespace ks
