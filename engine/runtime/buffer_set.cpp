#include "runtime/buffer_set.h"

#include "base/text.h"

namespace ks {

void BufferSet::conformTo(const Configuration& configuration) {
  // Freed first, so that the old and the new need not fit side by side.
  presenter_.compute().finish();
  std::erase_if(buffers_, [&](const auto& entry) {
    const auto wanted = configuration.layouts.find(entry.first);
    return wanted == configuration.layouts.end() || wanted->second != entry.second.layout;
  });

  std::vector<SceneBuffer*> fresh;
  std::vector<std::pair<DeviceArray, DeviceArray>> moves;
  for (const auto& [name, layout] : configuration.layouts) {
    const auto& points = configuration.spec().points;
    const bool asVertices =
        configuration.drawsPoints && (name == points->positions || name == points->colors);
    const auto given = configuration.contents.find(name);
    const auto source = given == configuration.contents.end() ? nullptr : given->second;
    const auto [entry, isNew] = buffers_.try_emplace(name, SceneBuffer{.layout = layout});
    SceneBuffer& buffer = entry->second;
    if (isNew || buffer.current.isVertexBuffer != asVertices) {
      const DeviceArray old = std::exchange(buffer.current, allocate(layout, asVertices));
      if (layout.pingpong) buffer.next = allocate(layout, asVertices);
      if (!isNew) moves.emplace_back(old, buffer.current);
    }
    if (std::exchange(buffer.source, source) != source || isNew) fresh.push_back(&buffer);
  }
  presenter_.withVertexBuffers([&] {
    for (const auto& [from, to] : moves) presenter_.compute().copy(from, to);
    for (SceneBuffer* buffer : fresh) reset(*buffer);
  });
  presenter_.compute().finish();
}

void BufferSet::resetAll() {
  for (auto& entry : buffers_) reset(entry.second);
}

void BufferSet::zero(const std::string& name) {
  SceneBuffer& buffer = at(name);
  presenter_.compute().zero(buffer.current);
  noteWritten(buffer);
}

SceneBuffer& BufferSet::at(const std::string& name) {
  const auto found = buffers_.find(name);
  if (found != buffers_.end()) return found->second;
  std::vector<std::string> names;
  for (const auto& entry : buffers_) names.push_back(entry.first);
  reject({}, "the scene has no buffer '{}'{}", excerpt(name), suggestOrList(name, names));
}

DeviceArray BufferSet::allocate(const BufferLayout& layout, bool asVertices) {
  DeviceArray array = asVertices ? presenter_.allocateVertices(layout.type, layout.shape)
                                 : presenter_.allocate(layout.type, layout.shape);
  array.isVertexBuffer = asVertices;
  return array;
}

void BufferSet::reset(SceneBuffer& buffer) {
  ComputeContext& compute = presenter_.compute();
  if (!buffer.source || buffer.source->bytes.size() < buffer.current.bytes()) compute.zero(buffer.current);
  if (buffer.source) compute.write(buffer.current, *buffer.source);
  if (buffer.layout.pingpong) compute.zero(buffer.next);
  noteWritten(buffer);
}

}  // namespace ks
