// A scene's buffers on the device, by name.
#pragma once

#include <map>
#include <string>

#include "runtime/configuration.h"
#include "runtime/presenter.h"

namespace ks {

struct SceneBuffer {
  DeviceArray current;
  DeviceArray next;  // the other half of a pingpong pair
  BufferLayout layout;
  std::shared_ptr<const HostArray> source;
  std::uint64_t version = 0;  // new after each write, for `cached` passes
};

class BufferSet {
 public:
  explicit BufferSet(Presenter& presenter) : presenter_(presenter) {}

  // Keeps each buffer whose layout and source are unchanged; the others start afresh.
  void conformTo(const Configuration& configuration);
  // Zeroes every buffer, or fills it from its source. Call inside Presenter::withVertexBuffers.
  void resetAll();
  void zero(const std::string& name);

  SceneBuffer& at(const std::string& name);
  const std::map<std::string, SceneBuffer>& all() const { return buffers_; }
  void noteWritten(SceneBuffer& buffer) { buffer.version = ++writes_; }

 private:
  DeviceArray allocate(const BufferLayout& layout, bool asVertices);
  void reset(SceneBuffer& buffer);

  Presenter& presenter_;
  std::map<std::string, SceneBuffer> buffers_;
  std::uint64_t writes_ = 0;
};

}  // namespace ks
