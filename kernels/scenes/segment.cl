// Grows a region from the points that you click, over pixels as bright as their surroundings.
// This is confidence-connected segmentation: the bounds are a few deviations either side of the mean, first
// of a window round each seed, then of the region itself. The flood is in flood.h and the bounds in bounds.h.

//@ param file picture opens=.png,.jpg,.jpeg "A PNG or JPEG. With none, our still life"
//@ param points seeds "Column and row of each seed. Click to add one; right-click to clear them"
//@ param int radius = 3 range=0..255 "How far round each seed the first statistics reach, in pixels"
//@ param float multiplier = 2.5 range=0..100 "How many deviations from the mean a pixel may lie"
//@ param int iterations = 4 range=0..1000 "How often to measure the region and flood afresh"
//@ param int connectivity = 8 choices=4,8 advanced "With 8, pixels that touch at a corner are joined"
//@ param color tint = #19e6c8 group=Look "The colour of the region"
//@ param int speed = 6 range=1..64 "How fast the region is seen to spread. The mask is complete at once"
//@ param bool replay = false advanced "Show the spreading from the first frame on, as for a film"
//@ buffer uchar4 photo[] from=photo(picture, seeds)
//@ buffer ushort grey[] from=photo
//@ buffer uchar mask[grey.width, grey.height]
//@ buffer uint candidates[(grey.width + 31) / 32, grey.height]
//@ buffer uint region[candidates.width, candidates.height]
//@ buffer uint parent[16 * len(candidates) + 1] scratch
//@ buffer ulong4 row_sums[grey.height]
//@ buffer int2 bounds[1]
//@ buffer int again[1]
//@ buffer uint shown[region.width, region.height] pingpong
//@ buffer uchar glow[grey.width, grey.height]

//@ repeat 1 cached
//@   run bounds_from_seeds(seed_count=len(seeds), columns=grey.width, rows=grey.height) over=1
//@   repeat iterations + 1 while=again
//@     run classify(columns=grey.width) over=region.width,region.height
//@     run join_seeds(words=region.width) over=len(seeds)
//@     run join_runs(words=region.width) over=region.width,region.height
//@     run collect(words=region.width) over=region.width,region.height
//@     run measure_rows(columns=grey.width) over=1,grey.height
//@     run bounds_from_region(seed_count=len(seeds), columns=grey.width, rows=grey.height) over=1
//@   end
//@   run unpack_mask(columns=grey.width)
//@ end

//@ run sow(words=region.width) over=len(seeds)
//@ repeat speed
//@   run spread(words=region.width, rows=region.height)
//@ end
//@ run fade(columns=grey.width)
//@ run draw(seed_count=len(seeds), columns=grey.width, rows=grey.height)
//@ show screen size=grey.width,grey.height alpha

//@ check with resolution=131x67
//@ check with resolution=131x67 seeds=44,36 multiplier=2.2 connectivity=4
//@ check with resolution=37x11 seeds=3,3;36,10 multiplier=1.2 iterations=1 speed=2 replay=true sanitize
//@ check mask against="checks/segment.cl"
// The shape of the forest depends on which work-item comes first. Its trees do not.
//@ check parent varies

#include "fitted_picture.h"
#include "hash.h"
#include "segment/bounds.h"
#include "segment/flood.h"

kernel void unpack_mask(global uchar* mask, global const uint* region, int columns) {
  const int x = get_global_id(0), y = get_global_id(1);
  mask[y * columns + x] = has_pixel(region, x, y, columns) ? 255 : 0;
}

// The rest is for the eye. `shown` is the part of the region that a wave from the seeds has reached.

kernel void sow(global uint* shown, global const int2* seeds, int words) {
  const int2 seed = seeds[get_global_id(0)];
  atomic_or(&shown[seed.y * words + seed.x / 32], 1u << seed.x % 32);
}

// Each pixel catches from its neighbours by chance, which makes the front round instead of square.
kernel void spread(global uint* shown_next, global const uint* shown, global const uint* region, int connectivity,
                   int replay, uint frame, uint iteration, int words, int rows) {
  const int x = get_global_id(0), y = get_global_id(1), i = y * words + x;
  uint reached = shown[i];
  if (frame == 0 && !replay) {
    reached = ~0u;
  } else if (region[i] & ~reached) {
    const Strip own = strip_at(shown, x, y, words);
    const Strip up = strip_at(shown, x, max(y - 1, 0), words), down = strip_at(shown, x, min(y + 1, rows - 1), words);
    const uint luck = hash(hash(i) + 64 * frame + iteration), more_luck = hash(luck);
    const uint sides = own.left | own.right | up.here | down.here;
    // An `if` round the corners' share of `reached` aborts PoCL 6.0 with LLVM 18.
    const uint corners = connectivity == 8 ? up.left | up.right | down.left | down.right : 0;
    reached |= (sides & (luck | more_luck)) | (corners & luck & more_luck);
  }
  shown_next[i] = reached & region[i];
}

// 0 ahead of the wave, 255 at its front, and falling to 1 behind it.
kernel void fade(global uchar* glow, global const uint* shown, uint frame, int columns) {
  const int x = get_global_id(0), y = get_global_id(1), i = y * columns + x;
  const int aged = glow[i] > 0 || frame == 0 ? max(glow[i] * 13 / 16, 1) : 255;
  glow[i] = has_pixel(shown, x, y, columns) ? aged : 0;
}

bool is_on_border(global const uchar* mask, int2 at, int reach, int2 size) {
  const int2 low = max(at - reach, (int2)0), high = min(at + reach, size - 1);
  return !(mask[at.y * size.x + low.x] && mask[at.y * size.x + high.x] && mask[low.y * size.x + at.x] &&
           mask[high.y * size.x + at.x]);
}

kernel void draw(global float4* screen, global const uchar4* photo, global const uchar* mask, global const uchar* glow,
                 global const int2* seeds, int seed_count, float3 tint, int2 resolution, int columns, int rows) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1)), size = (int2)(columns, rows);
  const float scale = fitted_scale(resolution, size), unit = fmax(1.0f, max(columns, rows) / 1000.0f);
  const int taps = fitted_taps(scale) * fitted_taps(scale);
  const float4 wash = (float4)(tint, 1), black = (float4)(0, 0, 0, 1);
  float4 sum = 0;
  for (int tap = 0; tap < taps; ++tap) {
    const int2 at = fitted_pixel(pixel, tap, scale, resolution, size);
    if (!lies_in_picture(at, size)) {
      sum += black;
      continue;
    }
    const int i = at.y * columns + at.x;
    float4 color = convert_float4(photo[i]) * (1 / 255.0f);
    color.xyz *= color.w;
    if (mask[i] && !glow[i]) color += 0.08f * (wash - color);
    if (mask[i] && glow[i]) {
      color += (is_on_border(mask, at, (int)(2 * unit), size) ? 1 : 0.6f) * (wash - color);
      color += (glow[i] - 1) / 254.0f * (1 - color);
    }
    for (int s = 0; s < seed_count; ++s) {
      const float2 apart = convert_float2(at - seeds[s]);
      const float squared = apart.x * apart.x + apart.y * apart.y;
      if (squared < 36 * unit * unit) color = squared < 16 * unit * unit ? (float4)1 : black;
    }
    sum += color;
  }
  screen[(size_t)pixel.y * resolution.x + pixel.x] = sum * (1.0f / taps);
}
