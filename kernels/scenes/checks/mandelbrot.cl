// Escape times in fixed point with 90 bits after the point, for `mandelbrot` and `mandelbrot-textbook`.
// That is exact enough for a view 1e-20 high, with no perturbation, if two floats hold its centre exactly.

//@ param int iterations = 100
//@ param float bailout = 256 range=2..256
//@ param choice formula choices=mandelbrot,burning_ship
//@ param bool julia = false
//@ param float2 julia_point = 0,0
//@ buffer uint escape[width, height]
//@ view plane center=0,0 height=1 deep

// x is the whole part, and y, z and w are digits of 30 bits.
typedef long4 Fixed;
#define DIGIT (1 << 30)

Fixed carried(Fixed a) {
  a.z += a.w >> 30;
  a.y += a.z >> 30;
  a.x += a.y >> 30;
  return (Fixed)(a.x, a.yzw & (DIGIT - 1));
}

Fixed to_fixed(float x) {
  const float y = (x - trunc(x)) * DIGIT, z = (y - trunc(y)) * DIGIT, w = (z - trunc(z)) * DIGIT;
  return carried(convert_long4(convert_int4((float4)(x, y, z, w))));
}

float to_float(Fixed a) {
  return (int)a.x + (float)(int)a.y / DIGIT;
}

// Long multiplication. Of the digits that fall off the end, only the first is worth carrying.
Fixed times(Fixed a, Fixed b) {
  const long beyond = a.y * b.w + a.z * b.z + a.w * b.y;
  return carried((Fixed)(a.x * b.x, a.x * b.y + a.y * b.x, a.x * b.z + a.y * b.y + a.z * b.x,
                         a.x * b.w + a.y * b.z + a.z * b.y + a.w * b.x + (beyond >> 30)));
}

kernel void count(global uint* escape, int2 resolution, float2 view_center, float2 view_center_low, float4 view_axes,
                  float pixel_size, int iterations, float bailout, int formula, int julia, float2 julia_point) {
  const int column = get_global_id(0), row = get_global_id(1);
  const float right = column + 0.5f - 0.5f * resolution.x, up = 0.5f * resolution.y - row - 0.5f;
  const float2 offset = pixel_size * (right * view_axes.xy + up * view_axes.zw);
  Fixed cx = carried(to_fixed(view_center.x) + to_fixed(view_center_low.x) + to_fixed(offset.x));
  Fixed cy = carried(to_fixed(view_center.y) + to_fixed(view_center_low.y) + to_fixed(offset.y));
  Fixed x = 0, y = 0;
  if (julia) x = cx, y = cy, cx = to_fixed(julia_point.x), cy = to_fixed(julia_point.y);

  uint escaped_at = 0;
  for (int n = 1; n <= iterations && escaped_at == 0; ++n) {
    Fixed product = times(x, y);
    if (formula == 1 && product.x < 0) product = -product;
    x = carried(times(x, x) - times(y, y) + cx);
    y = carried(2 * product + cy);
    if (length((float2)(to_float(x), to_float(y))) > bailout) escaped_at = n;
  }
  escape[row * resolution.x + column] = escaped_at;
}
