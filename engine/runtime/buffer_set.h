// A scene's buffers on the device, by name.
#pragma once

#include <map>
#include <set>
#include <string>

#include "render/allocator.h"
#include "runtime/configuration.h"

namespace ks {

struct SceneBuffer {
  DeviceArray current;
  DeviceArray next;  // the other half of a pingpong pair
  BufferLayout layout;
  std::shared_ptr<const HostArray> source;
  std::uint64_t version = 0;  // new after each write, for `cached` passes
};

// Buffers in host memory, by name: one array each, or both halves of a pingpong pair.
using SavedBuffers = std::map<std::string, std::vector<HostArray>>;

class BufferSet {
 public:
  explicit BufferSet(Allocator& allocator) : allocator_(allocator) {}

  // Keeps each buffer whose layout and source are unchanged; the others start afresh.
  void conformTo(const Configuration& configuration);
  // Zeroes every buffer, or fills it from its source. Call inside Allocator::withVertexBuffers.
  void resetAll();
  void zero(const std::string& name);

  SavedBuffers save(const std::set<std::string>& names);
  // Resamples it if its shape has changed since.
  void restore(const std::string& name, const std::vector<HostArray>& halves);

  SceneBuffer& at(const std::string& name);
  const std::map<std::string, SceneBuffer>& all() const { return buffers_; }
  void noteWritten(SceneBuffer& buffer) { buffer.version = ++writes_; }

 private:
  DeviceArray allocate(const BufferLayout& layout, bool asVertices);
  void reset(SceneBuffer& buffer);

  Allocator& allocator_;
  std::map<std::string, SceneBuffer> buffers_;
  std::uint64_t writes_ = 0;
};

}  // namespace ks
