// A device's context, with the allocator and the display that go with it. They are made together, because
// whether OpenCL can share with OpenGL is settled when the context is.
#pragma once

#include <memory>

#include "render/allocator.h"
#include "render/display.h"
#include "render/draw_list.h"

namespace ks {

struct Backend {
  // Plain memory and no window, until those are replaced.
  explicit Backend(const Device& device, std::vector<cl_context_properties> properties = {})
      : compute(std::make_unique<ComputeContext>(device, std::move(properties))) {}

  std::unique_ptr<ComputeContext> compute;
  std::unique_ptr<Allocator> allocator = std::make_unique<Allocator>(*compute);
  std::unique_ptr<Display> display = std::make_unique<Display>();
  std::unique_ptr<Rasterizer> rasterizer;  // unless it shares, there is none until geometry is shown
};

}  // namespace ks
