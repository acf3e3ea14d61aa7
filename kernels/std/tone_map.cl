// From light to display bytes: the mean of the samples, a glow round what is bright, and a tone curve.
// The glow is a pyramid of ever smaller pictures blended back together, which blurs widely for little work.
// shaders/ does the same for the `points` renderer; keep the two alike.

enum { CLAMP_CHANNELS, FILMIC, CLAMP_KEEPING_HUE };

// The bytes go straight into a texture that OpenGL shares, or else into a buffer.
#ifdef KS_TO_TEXTURE
#define PIXELS write_only image2d_t
#define PUT(x, y, bytes) write_imagef(pixels, (int2)(x, y), convert_float4(bytes) / 255)
#else
#define PIXELS global uchar4*
#define PUT(x_, y_, bytes) pixels[(size_t)(y_)*size.x + (x_)] = (bytes)
#endif

// NaN becomes black, and infinity a number, so that one bad pixel cannot spread.
float4 sane(float4 light) {
  light = light > 0.0f ? light : 0.0f;
  return light < 1e6f ? light : 1e6f;
}

float4 texel(global const float4* picture, int2 size, int x, int y) {
  return picture[(size_t)clamp(y, 0, size.y - 1) * size.x + clamp(x, 0, size.x - 1)];
}

float4 blend(float4 a, float4 b, float t) {
  return a + (b - a) * t;
}

// The picture a share `t` of the way from the texel at `corner` to the next one across and down.
float4 between(global const float4* picture, int2 size, int2 corner, float2 t) {
  return blend(
      blend(texel(picture, size, corner.x, corner.y), texel(picture, size, corner.x + 1, corner.y), t.x),
      blend(texel(picture, size, corner.x, corner.y + 1), texel(picture, size, corner.x + 1, corner.y + 1), t.x), t.y);
}

// The picture at the centre of pixel (x, y) of one that is `factor` times as large.
float4 enlarged(global const float4* picture, int2 size, int x, int y, int factor) {
  // Shifted by a whole texel, so that the division rounds down even at the edge.
  const int2 at = 2 * (int2)(x, y) + 1 + factor;
  return between(picture, size, at / (2 * factor) - 1, convert_float2(at % (2 * factor)) / (2 * factor));
}

kernel void average(global float4* mean, global const float4* screen, int2 size, float weight) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= size.x || y >= size.y) return;
  const size_t i = (size_t)y * size.x + x;
  mean[i] = blend(mean[i], screen[i], weight);
}

kernel void stretch(global float4* to, int2 to_size, global const float4* from, int2 from_size) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= to_size.x || y >= to_size.y) return;
  const float2 at = ((float2)(x, y) + 0.5f) * convert_float2(from_size) / convert_float2(to_size) - 0.5f;
  to[(size_t)y * to_size.x + x] = between(from, from_size, convert_int2(floor(at)), at - floor(at));
}

kernel void quarter(global float4* to, int2 to_size, global const float4* from, int2 from_size) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= to_size.x || y >= to_size.y) return;
  float4 sum = 0;
#pragma unroll
  for (int i = 0; i < 16; ++i) sum += texel(from, from_size, 4 * x + i % 4, 4 * y + i / 4);
  to[y * to_size.x + x] = sane(sum / 16);
}

kernel void halve(global float4* to, int2 to_size, global const float4* from, int2 from_size) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= to_size.x || y >= to_size.y) return;
  const float weights[4] = {0.125f, 0.375f, 0.375f, 0.125f};
  float4 sum = 0;
#pragma unroll
  for (int i = 0; i < 16; ++i) {
    sum += weights[i % 4] * weights[i / 4] * texel(from, from_size, 2 * x - 1 + i % 4, 2 * y - 1 + i / 4);
  }
  to[y * to_size.x + x] = sum;
}

kernel void blend_coarser(global float4* to, int2 to_size, global const float4* from, int2 from_size) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= to_size.x || y >= to_size.y) return;
  to[y * to_size.x + x] = blend(to[y * to_size.x + x], enlarged(from, from_size, x, y, 2), 0.7f);
}

// Krzysztof Narkowicz's fit to the ACES curve, and a gamma of 2. A little of each channel leaks into the
// others first, so that very bright colours burn to white as they do on film.
float4 filmic_curve(float4 light) {
  light += 0.012f * (light.x + light.y + light.z);
  return sqrt(light * (2.51f * light + 0.03f) / (light * (2.43f * light + 0.59f) + 0.14f));
}

uchar4 to_bytes(float4 light, int curve, int x, int y) {
  float4 shade = sane(light);
  float rounding = 0.5f;
  // Clamped channel by channel, a pile of orange points would turn yellow and then white.
  if (curve == CLAMP_KEEPING_HUE) shade /= max(max(1.0f, shade.x), max(shade.y, shade.z));
  if (curve == FILMIC) {
    shade = filmic_curve(shade);
    rounding = 0.125f + 0.5f * ((x ^ y) & 1) + 0.25f * (y & 1);  // dithered, or faint glows would band
  }
  const int4 bytes = convert_int4((shade < 1.0f ? shade : 1.0f) * 255 + rounding);
  return convert_uchar4((int4)(bytes.xyz, 255));
}

kernel void tone_map(PIXELS pixels, global const float4* light, int2 size, global const float4* glow, int2 glow_size,
                     float exposure, float bloom, int curve, int2 origin) {
  const int y = get_global_id(1);
  if (y >= size.y) return;
  light += (size_t)y * size.x;
#ifdef KS_CPU
  // A work-item takes a whole row, and so can reuse each column of the glow for four pixels.
  if (bloom <= 0) {
    for (int x = 0; x < size.x; ++x) PUT(x, y, to_bytes(exposure * light[x], curve, origin.x + x, origin.y + y));
    return;
  }
  const int top = (2 * y + 5) / 8 - 1;
  const float down = (2 * y + 5) % 8 / 8.0f;
  float4 right = bloom * blend(texel(glow, glow_size, 0, top), texel(glow, glow_size, 0, top + 1), down);
  for (int column = 0; column <= glow_size.x; ++column) {
    const float4 left = right;
    right = bloom * blend(texel(glow, glow_size, column, top), texel(glow, glow_size, column, top + 1), down);
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      const int x = 4 * column - 2 + i;
      if (x < 0 || x >= size.x) continue;
      PUT(x, y,
          to_bytes(exposure * (light[x] + blend(left, right, 0.125f + 0.25f * i)), curve, origin.x + x, origin.y + y));
    }
  }
#else
  const int x = get_global_id(0);
  if (x >= size.x) return;
  const float4 halo = bloom > 0 ? bloom * enlarged(glow, glow_size, x, y, 4) : (float4)0;
  PUT(x, y, to_bytes(exposure * (light[x] + halo), curve, origin.x + x, origin.y + y));
#endif
}

// For `show screen alpha`, where light comes multiplied by its coverage. A PNG stores the two apart; to the
// eye, a chequerboard shows through.
kernel void tone_map_with_alpha(PIXELS pixels, global const float4* light, int2 size, float exposure, int curve,
                                int2 origin, int keep_alpha) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= size.x || y >= size.y) return;
  const size_t i = (size_t)y * size.x + x;
  const int2 at = origin + (int2)(x, y);
  if (fabs(light[i].w - 1) < 1e-5f) {  // as most pixels are
    PUT(x, y, to_bytes(exposure * light[i], curve, at.x, at.y));
    return;
  }
  const float coverage = sane(light[i]).w, alpha = min(coverage, 1.0f);
  float4 color = convert_float4(to_bytes(coverage > 0 ? exposure * light[i] / coverage : 0, curve, at.x, at.y));
  if (keep_alpha)
    color.w = 255 * alpha;
  else
    color.xyz = mix((float3)((at.x ^ at.y) & 8 ? 110.0f : 145.0f), color.xyz, alpha);
  PUT(x, y, convert_uchar4(color + 0.5f));
}
