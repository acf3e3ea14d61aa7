#include "scene/scene_spec.h"

#include "base/text.h"

namespace ks {

std::string SourceCall::text() const {
  return fmt::format("{}({})", name, join(arguments, ", "));
}

bool BufferSpec::followsPictureSize() const {
  for (const Expression& extent : extents) {
    for (const Expression::Name& used : extent.names()) {
      if (used.name == "width" || used.name == "height") return true;
    }
  }
  return false;
}

const ElementType& BufferSpec::typeAmong(const OwnTypes& measured) const {
  const auto found = measured.find(type.ownName);
  return found == measured.end() ? type : found->second;
}

const BufferSpec* SceneSpec::findBuffer(std::string_view name) const {
  if (const BufferSpec* buffer = findNamed(buffers, name)) return buffer;
  constexpr std::string_view kNext = "_next";
  if (!name.ends_with(kNext)) return nullptr;
  const BufferSpec* buffer = findNamed(buffers, name.substr(0, name.size() - kNext.size()));
  return buffer && buffer->pingpong ? buffer : nullptr;
}

}  // namespace ks
