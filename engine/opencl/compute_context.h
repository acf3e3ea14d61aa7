// One device, ready for work: its context, an in-order queue, the engine's own programs, and a timeline
// of all that goes through here. Only read() and write() wait for the device.
#pragma once

#include <kernelscope/host_array.h>

#include <functional>
#include <map>
#include <span>
#include <string>

#include "opencl/device_array.h"
#include "opencl/program.h"
#include "opencl/program_cache.h"
#include "opencl/timeline.h"

namespace ks {

class ComputeContext {
 public:
  // `properties` are added to the context's, to share with GL.
  explicit ComputeContext(const Device& device, std::vector<cl_context_properties> properties = {});
  ~ComputeContext();
  ComputeContext(const ComputeContext&) = delete;
  ComputeContext& operator=(const ComputeContext&) = delete;

  const Device& device() const { return device_; }
  const cl::Context& context() const { return context_; }
  const cl::CommandQueue& queue() const { return queue_; }
  Timeline& timeline() { return timeline_; }

  // `language` is a version of OpenCL C. With none it is 1.2, or else 2.0 if the code needs that for its
  // built-ins.
  Program build(const SourceText& source, const Macros& macros, const std::string& language = "") const;
  // A kernel of a file in kernels/std/, built on first use.
  Kernel& standardKernel(const std::string& file, const std::string& name, const Macros& macros = {});

  // See planLaunches for `range` and `group`, and mostStepsOfLaunch for `steps`. `label` names the work in
  // the timeline.
  void launch(const std::string& label, const Kernel& kernel, const Shape& range, const Shape& group = {},
              double steps = 0);
  // For a kernel that guards its own indices, in whichever group suits the device.
  void launchGuarded(const std::string& label, const Kernel& kernel, const Shape& range);

  // The contents are undefined.
  DeviceArray allocate(const ElementType& type, const Shape& shape) const;
  // Reallocates `array`, zeroed, unless it already has this type and shape.
  void ensure(DeviceArray& array, const ElementType& type, const Shape& shape);

  void zero(const DeviceArray& array);
  void copy(const DeviceArray& from, const DeviceArray& to);
  HostArray read(const DeviceArray& array);
  // Up to `count` elements from `first` on, in one dimension.
  HostArray read(const DeviceArray& array, std::int64_t first, std::int64_t count);
  // Fills `to` with the bytes of a buffer from `offset` on.
  void read(const DeviceArray& array, std::span<std::byte> to, std::size_t offset = 0);
  // `contents` may be shorter than a buffer, and then fills its start.
  void write(const DeviceArray& array, const HostArray& contents);

  void finish() const;
  // How many have been enqueued. While it stays the same, so does all memory.
  std::uint64_t commands() const { return commands_; }

  // Calls `enqueue(cl::Event*)` and puts the command in the timeline.
  template <typename Enqueue>
  cl::Event record(Span span, Enqueue&& enqueue) {
    cl::Event event;
    span.startMs = nowMs();
    ++commands_;
    enqueue(&event);
    timeline_.addDevice(std::move(span), event);
    return event;
  }

 private:
  Program buildAs(const SourceText& source, const Macros& macros, const std::string& options) const;

  Device device_;
  cl::Context context_;
  cl::CommandQueue queue_;
  ProgramCache cache_ = ProgramCache::standard();
  std::map<std::pair<std::string, Macros>, Program> programs_;
  std::map<std::pair<const Program*, std::string>, Kernel> kernels_;
  Timeline timeline_;
  std::uint64_t commands_ = 0;
};

}  // namespace ks
