// A typed, shaped block of device memory: a buffer or an image. Copies refer to the same memory.
#pragma once

#include <kernelscope/host_array.h>
#include <kernelscope/opencl.h>

#include <cstdint>
#include <memory>

namespace ks {

struct DeviceArray {
  ElementType type;
  Shape shape;
  // For a vertex buffer that is shared with GL, this pointer keeps the GL object alive too.
  std::shared_ptr<cl::Buffer> storage;
  cl::Image2D image;
  bool isVertexBuffer = false;
  cl::Image3D volume;  // in place of `image`, if there are three extents

  std::int64_t length() const { return elementCount(shape); }
  std::size_t bytes() const { return length() * type.bytes(); }
  const cl::Buffer& buffer() const { return *storage; }
  const cl::Image& anyImage() const {
    return shape.size() == 3 ? static_cast<const cl::Image&>(volume) : image;
  }
  cl_mem handle() const { return type.image ? anyImage()() : buffer()(); }
};

}  // namespace ks
