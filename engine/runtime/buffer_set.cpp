#include "runtime/buffer_set.h"

#include "base/text.h"
#include "runtime/resample.h"

namespace ks {

void BufferSet::conformTo(const Configuration& configuration) {
  // Freed first, so that the old and the new need not fit side by side.
  allocator_.compute().finish();
  std::erase_if(buffers_, [&](const auto& entry) {
    const auto wanted = configuration.layouts.find(entry.first);
    return wanted == configuration.layouts.end() || wanted->second != entry.second.layout;
  });

  const std::set<std::string> vertexBuffers = configuration.vertexBuffers();
  std::vector<SceneBuffer*> fresh;
  std::vector<std::pair<DeviceArray, DeviceArray>> moves;
  for (const auto& [name, layout] : configuration.layouts) {
    const bool asVertices = vertexBuffers.contains(name);
    const auto given = configuration.contents.find(name);
    const auto source = given == configuration.contents.end() ? nullptr : given->second;
    const auto [entry, isNew] = buffers_.try_emplace(name, SceneBuffer{.layout = layout});
    SceneBuffer& buffer = entry->second;
    if (isNew || buffer.current.isVertexBuffer != asVertices) {
      const auto replace = [&, &wanted = layout, keeps = !isNew](DeviceArray& half) {
        const DeviceArray old = std::exchange(half, allocate(wanted, asVertices));
        if (keeps) moves.emplace_back(old, half);
      };
      replace(buffer.current);
      if (layout.pingpong) replace(buffer.next);
    }
    if (std::exchange(buffer.source, source) != source || isNew) fresh.push_back(&buffer);
  }
  allocator_.withVertexBuffers([&] {
    for (const auto& [from, to] : moves) allocator_.compute().copy(from, to);
    for (SceneBuffer* buffer : fresh) reset(*buffer);
  });
  allocator_.compute().finish();
}

void BufferSet::resetAll() {
  for (auto& entry : buffers_) reset(entry.second);
}

void BufferSet::zero(const std::string& name) {
  SceneBuffer& buffer = at(name);
  allocator_.compute().zero(buffer.current);
  noteWritten(buffer);
}

SavedBuffers BufferSet::save(const std::set<std::string>& names) {
  SavedBuffers saved;
  for (const std::string& name : names) {
    const SceneBuffer& buffer = at(name);
    allocator_.withVertexBuffers([&] {
      saved[name].push_back(allocator_.compute().read(buffer.current));
      if (buffer.layout.pingpong) saved[name].push_back(allocator_.compute().read(buffer.next));
    });
  }
  return saved;
}

void BufferSet::restore(const std::string& name, const std::vector<HostArray>& halves) {
  SceneBuffer& buffer = at(name);
  const auto write = [&](const DeviceArray& half, const HostArray& contents) {
    if (contents.shape == half.shape)
      allocator_.compute().write(half, contents);
    else
      allocator_.compute().write(half, resampleField(contents, half.shape));
  };
  allocator_.withVertexBuffers([&] {
    write(buffer.current, halves.front());
    if (buffer.layout.pingpong) write(buffer.next, halves.back());
  });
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
  DeviceArray array = asVertices ? allocator_.allocateVertices(layout.type, layout.shape)
                                 : allocator_.allocate(layout.type, layout.shape);
  array.isVertexBuffer = asVertices;
  return array;
}

void BufferSet::reset(SceneBuffer& buffer) {
  ComputeContext& compute = allocator_.compute();
  if (!buffer.source || buffer.source->bytes.size() < buffer.current.bytes()) compute.zero(buffer.current);
  if (buffer.source) compute.write(buffer.current, *buffer.source);
  if (buffer.layout.pingpong) compute.zero(buffer.next);
  noteWritten(buffer);
}

}  // namespace ks
