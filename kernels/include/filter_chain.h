// The engine puts this before a filter chain: a file with no declarations whose kernels each take two images.
#include "before_after.h"

// before_after reads buffers. Reading the images itself, with a literal sampler, it got only their first
// pixel on NVIDIA (driver 580).
kernel void image_to_buffer(read_only image2d_t from, global float4* to, int columns) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  to[(size_t)at.y * columns + at.x] = read_imagef(from, at);
}
