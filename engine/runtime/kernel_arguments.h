// Hands a pass's kernel its arguments, with clSetKernelArg.
#pragma once

#include "runtime/buffer_set.h"
#include "runtime/compiled_scene.h"

namespace ks {

// It holds memory that the launch needs, so keep it until that is enqueued.
class KernelArguments {
 public:
  // `values` has the numbers of each binding.
  KernelArguments(ComputeContext& compute, BufferSet& buffers, BoundPass& pass,
                  const std::vector<std::vector<double>>& values);

  // What its `local` pointers take.
  double localBytes() const { return localBytes_; }

 private:
  void setMemory(const Binding& binding, const DeviceArray& array);
  void setLocal(const Binding& binding, double length);
  void setPart(const Binding& binding, const HostArray& value);

  ComputeContext& compute_;
  BoundPass& pass_;
  std::vector<DeviceArray> pointLists_;
  std::map<cl_uint, std::vector<std::byte>> values_;  // by argument
  double localBytes_ = 0;
};

// Of a binding that isBuffer().
const DeviceArray& arrayOf(BufferSet& buffers, const Binding& binding);

}  // namespace ks
