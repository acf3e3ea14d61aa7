// Draws geometry where nothing is shared: it copies the buffers to an OpenGL context of its own, and the
// layer back. That context lives on a thread of its own, so it disturbs none that the caller has.
#pragma once

#include <memory>

#include "opencl/compute_context.h"
#include "render/draw_list.h"

namespace ks {

// Throws a DeviceError if there is no OpenGL.
std::unique_ptr<Rasterizer> makeWindowlessRasterizer(ComputeContext& compute);

}  // namespace ks
