// The steps of Bluestein's method between its transforms. Since 2 j k = j^2 + k^2 - (k - j)^2, a transform of
// any length is a convolution with the chirp exp(i pi j^2 / n), which longer, friendlier transforms can do.

#include "real.h"

// Multiplies point j of each line by factors[j], and cuts the line or pads it with zeros to `out_length`.
// The points of a line lie `inner` apart. The scales are as in fft.cl.
kernel void modulate(global const real2* in, global real2* out, global const real2* restrict factors, uint count,
                     uint in_length, uint out_length, uint inner, real2 in_scale, real2 out_scale) {
  const uint i = get_global_id(0);
  if (i >= count) return;
  const uint j = i / inner % out_length, line = i / inner / out_length;
  real2 product = 0;
  if (j < in_length) {
    const real2 a = in[(line * in_length + j) * inner + i % inner] * in_scale, b = factors[j];
    product = (real2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x) * out_scale;
  }
  out[i] = product;
}
