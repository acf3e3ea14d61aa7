// Lays what OpenGL drew over what the kernels drew. The layer is half floats, with its bottom row first and its
// colours multiplied by alpha.

float4 layer_at(global const half* layer, int2 size, int x, int y) {
  return vload_half4((size_t)(size.y - 1 - y) * size.x + x, layer);
}

kernel void composite(global float4* light, global const float4* screen, int has_screen, global const half* layer,
                      int2 size) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= size.x || y >= size.y) return;
  const size_t i = (size_t)y * size.x + x;
  const float4 front = layer_at(layer, size, x, y);
  light[i] = has_screen && front.w < 1 ? front + (1 - front.w) * screen[i] : front;
}

// OpenGL in software is too slow for multisampling, so its edges are smoothed here, much as FXAA does.

// One number that changes across any edge: of a shape against what is behind it, or of light against shade.
float contrast_key(float4 pixel) {
  const float light = 0.3f * pixel.x + 0.6f * pixel.y + 0.1f * pixel.z;
  return 0.5f * pixel.w + (light < 1 ? light : 1);
}

float key_at(global const half* layer, int2 size, int2 at) {
  return contrast_key(layer_at(layer, size, clamp(at.x, 0, size.x - 1), clamp(at.y, 0, size.y - 1)));
}

// A slanting edge is a staircase. This walks along one step, between the pixels `at` and `at + across`, and says
// how far away it ends: above 0 if the far side then takes over the row of `at`, and else below.
float step_end(global const half* layer, int2 size, int2 at, int2 along, int2 across, float near, float far) {
  const int longest = 8;
  for (int i = 1; i <= longest; ++i) {
    const float change =
        key_at(layer, size, at + i * along) + key_at(layer, size, at + i * along + across) - near - far;
    if (fabs(change) > 0.5f * fabs(far - near)) return change * (far - near) > 0 ? i - 0.5f : 0.5f - i;
  }
  return -longest;
}

float4 smoothed(global const half* layer, int2 size, int2 at, float4 own) {
  const float key = contrast_key(own);
  const float left = key_at(layer, size, at - (int2)(1, 0)), right = key_at(layer, size, at + (int2)(1, 0));
  const float up = key_at(layer, size, at - (int2)(0, 1)), down = key_at(layer, size, at + (int2)(0, 1));
  const float sideways = max(fabs(left - key), fabs(right - key)), upright = max(fabs(up - key), fabs(down - key));
  if (!(max(sideways, upright) > 0.08f)) return own;

  const bool is_level = upright >= sideways;
  const float before = is_level ? up : left, after = is_level ? down : right;
  const int side = fabs(before - key) > fabs(after - key) ? -1 : 1;
  const int2 along = is_level ? (int2)(1, 0) : (int2)(0, 1), across = side * along.yx;
  const float far = side < 0 ? before : after;
  const float back = step_end(layer, size, at, -along, across, key, far);
  const float ahead = step_end(layer, size, at, along, across, key, far);
  // The true edge runs through the middles of the risers, so it cuts off half a pixel there, and none half-way.
  const float nearer = fabs(back) < fabs(ahead) ? back : fabs(ahead) < fabs(back) ? ahead : max(back, ahead);
  if (nearer < 0) return own;
  const float share = max(0.5f - nearer / (fabs(back) + fabs(ahead)), nearer < 1 ? 0.2f : 0.0f);
  const int2 beyond = clamp(at + across, (int2)0, size - 1);
  return own + (layer_at(layer, size, beyond.x, beyond.y) - own) * share;
}

// Whether the eight pixels from (x, y) on are much like their neighbours, as most are. The bits of a half float
// are nearly its logarithm, so they can be compared as they stand.
bool is_calm(global const half* layer, int2 size, int x, int y) {
  if (x < 1 || x + 9 > size.x || y < 1 || y + 2 > size.y) return false;
  global const short* bits = (global const short*)layer + 4 * ((size_t)(size.y - 1 - y) * size.x + x);
  const int neighbours[4] = {-4, 4, -4 * size.x, 4 * size.x};
  const short16 dark = 0x2A00;  // 0.05, below which no change shows
  short16 is_edge = 0;
#pragma unroll
  for (int i = 0; i < 8; ++i) {
    const short16 own = vload16(i / 4, bits), other = vload16(i / 4, bits + neighbours[i % 4]);
    const short16 change = (own > dark ? own : dark) - (other > dark ? other : dark);
    is_edge |= change > (short)160 | change < (short)-160;
  }
  const long4 lanes = as_long4(is_edge);
  return (lanes.x | lanes.y | lanes.z | lanes.w) == 0;
}

// Each work-item takes eight pixels of a row.
kernel void smooth_and_composite(global float4* light, global const float4* screen, int has_screen,
                                 global const half* layer, int2 size) {
  const int first = 8 * get_global_id(0), y = get_global_id(1);
  if (first >= size.x || y >= size.y) return;
  const bool has_edge = !is_calm(layer, size, first, y);
  for (int x = first; x < min(first + 8, size.x); ++x) {
    const size_t i = (size_t)y * size.x + x;
    float4 front = layer_at(layer, size, x, y);
    if (has_edge) front = smoothed(layer, size, (int2)(x, y), front);
    light[i] = has_screen && front.w < 1 ? front + (1 - front.w) * screen[i] : front;
  }
}
