// The engine puts this before a filter chain: a file with no declarations whose kernels each take two images.
#define KS_FILTER_CHAIN
#include "before_after.h"

// before_after reads buffers. Reading the images itself, with a literal sampler, it got only their first
// pixel on NVIDIA (driver 580).
kernel void image_to_buffer(read_only image2d_t from, global float4* to, int columns) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  to[(size_t)at.y * columns + at.x] = read_imagef(from, at);
}

// Many filters do not mean what they write to alpha: `1 - color` would make a photograph vanish. So a chain's
// alpha counts only if the picture has some, and the chain has neither flattened nor inverted it.
// Some pixel must show each of the three.
kernel void ks_survey_alpha(global uchar4* alpha_signs, global const float4* before, global const float4* result,
                            int columns) {
  const size_t i = get_global_id(1) * columns + get_global_id(0);
  const bool varies = fabs(result[i].w - result[0].w) > 0.002f,
             is_inverse = fabs(result[i].w + before[i].w - 1) < 0.002f;
  alpha_signs[i] = (uchar4)(before[i].w < 1, varies, !is_inverse, 1);
}
