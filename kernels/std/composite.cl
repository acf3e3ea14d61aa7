// Lays what OpenGL drew over what the kernels drew. The layer is half floats, with its bottom row first and its
// colours multiplied by alpha.

#define INLINE __attribute__((always_inline)) static inline

INLINE float4 layer_at(global const half* layer, int2 size, int x, int y) {
  return vload_half4((size_t)(size.y - 1 - y) * size.x + x, layer);
}

// A glow covers nothing, but in a picture with alpha only what covers can be kept.
INLINE float4 over(float4 front, global const float4* behind, int has_screen, int has_alpha) {
  float4 light = has_screen && front.w < 1 ? front + (1 - front.w) * *behind : front;
  if (has_alpha) light.w = max(light.w, min(1.0f, max(front.x, max(front.y, front.z))));
  return light;
}

kernel void composite(global float4* light, global const float4* screen, int has_screen, int has_alpha,
                      global const half* layer, int2 size) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= size.x || y >= size.y) return;
  const size_t i = (size_t)y * size.x + x;
  const float4 front = layer_at(layer, size, x, y);
  light[i] = over(front, screen + i, has_screen, has_alpha);
}

// Where multisampling is too slow, as in software, edges are smoothed here, much as FXAA does.

// One number that changes across any edge: of a shape against what is behind it, or of light against shade.
INLINE float contrast_key(float4 pixel) {
  const float light = 0.3f * pixel.x + 0.6f * pixel.y + 0.1f * pixel.z;
  return 0.5f * pixel.w + (light < 1 ? light : 1);
}

INLINE float key_at(global const half* layer, int2 size, int2 at) {
  at = at < 0 ? 0 : at < size ? at : size - 1;
  return contrast_key(layer_at(layer, size, at.x, at.y));
}

// A slanting edge is a staircase. This walks along one step, between the pixels `at` and `at + across`, and says
// how far away it ends: above 0 if the far side then takes over the row of `at`, and else below.
INLINE float step_end(global const half* layer, int2 size, int2 at, int2 along, int2 across, float near, float far) {
  const int longest = 8;
  for (int i = 1; i <= longest; ++i) {
    const float change =
        key_at(layer, size, at + i * along) + key_at(layer, size, at + i * along + across) - near - far;
    if (fabs(change) <= 0.5f * fabs(far - near)) continue;
    // If the far side takes the next row as well, this is the corner of a shape, and no step.
    const bool is_corner = fabs(key_at(layer, size, at + i * along - across) - far) < 0.5f * fabs(far - near);
    return change * (far - near) > 0 && !is_corner ? i - 0.5f : 0.5f - i;
  }
  return -longest;
}

// Lines and sprites come with soft edges of their own.
INLINE bool is_soft(float4 pixel) {
  return pixel.w > 0 && pixel.w < 1;
}

// What share of a pixel belongs to its neighbour across an edge that runs `along`, and which neighbour that is.
INLINE float share_across(global const half* layer, int2 size, int2 at, float key, int2 along, int2* neighbour) {
  const float before = key_at(layer, size, at - along.yx), after = key_at(layer, size, at + along.yx);
  const bool is_before = fabs(before - key) > fabs(after - key);
  const float far = is_before ? before : after;
  const int2 across = is_before ? -along.yx : along.yx;
  const bool is_ramp = (before - key) * (key - after) > 0.1f * (far - key) * (far - key);  // which is smooth already
  if (!(fabs(far - key) > 0.08f) || is_ramp) return 0;
  *neighbour = at + across;  // inside the picture, or it would not differ
  if (is_soft(layer_at(layer, size, neighbour->x, neighbour->y))) return 0;
  const float back = step_end(layer, size, at, -along, across, key, far);
  const float ahead = step_end(layer, size, at, along, across, key, far);
  // The true edge runs through the middles of the risers, so it cuts off half a pixel there, and none half-way.
  const float nearer = fabs(back) < fabs(ahead) ? back : fabs(ahead) < fabs(back) ? ahead : max(back, ahead);
  return nearer < 0 ? 0 : max(0.5f - nearer / (fabs(back) + fabs(ahead)), nearer < 1 ? 0.2f : 0.0f);
}

float4 smoothed(global const half* layer, int2 size, int2 at, float4 own) {
  if (is_soft(own)) return own;
  int2 above = at, beside = at;
  const float level = share_across(layer, size, at, contrast_key(own), (int2)(1, 0), &above);
  const float upright = share_across(layer, size, at, contrast_key(own), (int2)(0, 1), &beside);
  const int2 other = level > upright ? above : beside;
  return level + upright > 0 ? own + (layer_at(layer, size, other.x, other.y) - own) * max(level, upright) : own;
}

// For four pixels from (x, y) on, whether each may lie on an edge, as few do. The bits of a half float are nearly its
// logarithm, so they can be compared as they stand.
INLINE long4 near_edges(global const half* layer, int2 size, int x, int y) {
  if (x < 1 || x + 5 > size.x || y < 1 || y + 2 > size.y) return 1;
  global const short* bits = (global const short*)layer + 4 * ((size_t)(size.y - 1 - y) * size.x + x);
  const int neighbours[4] = {-4, 4, -4 * size.x, 4 * size.x};
  const short16 dark = 0x2C00, white = 0x3C00;  // 1/16 and 1: past them no change shows
#define SHOWN(pixels) (pixels < dark ? dark : pixels > white ? white : pixels)
  const short16 own = vload16(0, bits);
  short16 differs = 0;
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const short16 other = vload16(0, bits + neighbours[i]), change = SHOWN(own) - SHOWN(other);
    differs |= (change > (short)600) | (change < (short)-600);
  }
  return as_long4(differs);
}

// Each work-item takes four pixels of a row.
kernel void smooth_and_composite(global float4* light, global const float4* screen, int has_screen, int has_alpha,
                                 global const half* layer, int2 size) {
  const int first = 4 * get_global_id(0), y = get_global_id(1);
  if (first >= size.x || y >= size.y) return;
  long edges[4];
  vstore4(near_edges(layer, size, first, y), 0, edges);
  for (int x = first; x < min(first + 4, size.x); ++x) {
    const size_t i = (size_t)y * size.x + x;
    float4 front = layer_at(layer, size, x, y);
    if (edges[x - first]) front = smoothed(layer, size, (int2)(x, y), front);
    light[i] = over(front, screen + i, has_screen, has_alpha);
  }
}
