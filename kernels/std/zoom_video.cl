// One frame of a zoom video, cut from two keyframes of twice its size. The inner one shows the middle half of the
// outer one. It fades in as it grows, so that by the time it fills the frame nothing is left of the other.

// The mean of a square of the keyframe. `from_center` is in pixels of the frame, each `side` texels across.
float4 square_mean(global const uchar4* keyframe, int2 size, float2 from_center, float side) {
  const float2 low = convert_float2(size) + side * (from_center - 0.5f), high = low + side;
  const int2 first = convert_int2(low);
  float4 sum = 0;
  for (int y = first.y; y < high.y; ++y) {
    const float tall = min(high.y, y + 1.0f) - max(low.y, (float)y);
    for (int x = first.x; x < high.x; ++x) {
      const float wide = min(high.x, x + 1.0f) - max(low.x, (float)x);
      const size_t i = (size_t)clamp(y, 0, 2 * size.y - 1) * 2 * size.x + clamp(x, 0, 2 * size.x - 1);
      sum += wide * tall * convert_float4(keyframe[i]);
    }
  }
  return sum / (side * side);
}

// `share` is how much of the frame's height the inner keyframe covers, from 0.5 to 1.
kernel void cut_frame(global uchar4* frame, int2 size, global const uchar4* outer, global const uchar4* inner,
                      float share) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  if (pixel.x >= size.x || pixel.y >= size.y) return;
  const float2 from_center = convert_float2(pixel) + 0.5f - 0.5f * convert_float2(size);
  const float2 reach = 2 * fabs(from_center) / convert_float2(size);
  const float margin = share - max(reach.x, reach.y);
  const float weight = (2 * share - 1) * clamp(margin / (0.3f * (1 - share) + 1e-9f), 0.0f, 1.0f);

  float4 color = 0;
  if (weight < 1) color += (1 - weight) * square_mean(outer, size, from_center, 1 / share);
  if (weight > 0) color += weight * square_mean(inner, size, from_center, 2 / share);
  frame[(size_t)pixel.y * size.x + pixel.x] = convert_uchar4_sat(color + 0.5f);
}
