// Fractal flames, drawn by the chaos game; every seed is a new one.
// Points hop about under a few maps chosen at random. A pixel shows the logarithm of how many land on it,
// which lets the faintest wisp be seen beside a core a million times as dense.

//@ param int number = 3 range=0..9999 label="Flame number" "Which of this seed's flames"
//@ param int count = 33554432 cpu=1572864 fit=98304 range=1024..2000000000 log label="Points" "Points in each frame"
//@ param int symmetry = 1 range=1..12 "How many turned copies are drawn"
//@ param float motion = 1 cpu=0.25 fit range=0..4 "How fast the maps sway; at 0 the picture sharpens for ever"
//@ param int memory = 3 cpu=10 fit range=1..64 log advanced "How many frames are blended while it moves"
//@ param color outer = 1,0.5,0.08 group=Look "The colour of points that have just been bent"
//@ param color middling = 0.8,0.08,0.22 group=Look "The colour in between"
//@ param color inner = 0.03,0.3,1 group=Look "The colour of points that have spiralled inwards"
//@ param float brightness = 1 range=0.05..20 log group=Look "Exposure"
//@ param float glow = 0.25 range=0..2 group=Look "How much light blooms"
//@ param int cores = 1 cpu=64 range=1..64 log advanced "On a CPU, how many games are played side by side, and so the most cores that draw"

// A Genome.
//@ buffer float2 genes[24]
//@ buffer float flame_radius[1]
//@ buffer float sway_time[1]
// Where the points are added up: see pixel_sums.h. A large picture gets fewer layers, to spare memory.
//@ buffer ulong sums[width * height, min(cores, device.cores, 2 + 32000000 / (width * height))] scratch
//@ buffer uint4 carries[width, height] scratch
//@ buffer uchar drawn[width * height / 64 + 1, sums.height] scratch clear=frame
// Red, green and blue, as the mean over `remembered` frames' worth of points.
//@ buffer float history[(width * height + 7) / 8 * 8, 3] clear=change
//@ buffer float remembered[1] clear=change

//@ view plane center=0,0 height=2
//@ setup measure
//@ run sway over=1 paused
//@ run play(layers=sums.height) if=gpu over=count each=512 cost=32 rate="points",count
//@ run play(layers=sums.height) if=cpu over=sums.height group=1 rate="points",count
//@ run expose(layers=sums.height, stride=history.width) over=width*height each=device.lanes
//@ show screen tonemap=filmic exposure=brightness bloom=glow fit

//@ explain count=1024 resolution=32x16
//@ check with count=100003 memory=2 motion=0 cores=3 resolution=13x9
//@ check with count=100003 memory=2 motion=0 number=5 symmetry=3 resolution=13x9
//@ check with count=3001 memory=1 motion=0 resolution=3x2 sanitize
//@ check mismatch by="checks/flame.cl" range=0..0.01
//@ check tone_error by="checks/flame.cl" range=0..0.01
// CPUs and GPUs share out the points differently, so their pictures differ by the noise of the game.
//@ check screen varies
//@ check screen tolerance=0.04

#include "flame/genome.h"
#include "pixel_sums.h"

// The very first frame has none to blend with, so it plays that many frames' worth.
static inline uint rounds_for(uint frame, float dt, uint memory) {
  return frame == 0 && dt > 0 ? memory : 1;
}

// How far out the points typically lie, so that any flame fills the view. Logarithms tame the far-flung few.
kernel void measure(global float* flame_radius, uint seed, uint number) {
  const Genome genome = genome_of(seed, number, 0);
  Walker walker = settled_walker(&genome, seed, 0, 0);
  const int turns = 8192;
  float sum = 0;
  for (int turn = 0; turn < turns; ++turn) {
    walk(&walker, &genome);
    sum += first_lane(quick_log2(walker.at.x * walker.at.x + walker.at.y * walker.at.y + 1e-6f));
  }
  *flame_radius = exp2(sum / turns / 2);
}

kernel void sway(global float2* genes, global float* sway_time, global float* remembered, uint seed, uint number,
                 uint frame, float dt, float motion, uint memory) {
  *sway_time += motion * dt;
  const float4 turns = (float4)(0.04f, 0.5f, 0.5f, 0.5f) * sin(*sway_time * (float4)(0.11f, 0.13f, -0.17f, 0.07f));
  *(global Genome*)genes = genome_of(seed, number, turns);
  *remembered = min(*remembered + rounds_for(frame, dt, memory), motion > 0 ? memory : 65536.0f);
}

// One hop. Returns where to draw the point, in a copy chosen at random.
static inline __attribute__((always_inline)) Points hop(Walker* walker, const Genome* genome, float zoom, uint symmetry,
                                                        float3 inner, float3 middling, float3 outer, uintn* colors) {
  walk(walker, genome);
  const Points p = walker->at, color = color_ramp(p.z, 255 * inner, 255 * middling, 255 * outer);
  *colors = color_words(color.x, color.y, color.z);
  if (symmetry == 1) return (Points){zoom * p.x, zoom * p.y};
  const floatn angle = convert_floatn(convert_intn(roll(walker) * (float)symmetry)) * (2 * M_PI_F / symmetry);
  const floatn c = zoom * quick_cos(angle), s = zoom * quick_sin(angle);
  return (Points){c * p.x - s * p.y, s * p.x + c * p.y};
}

#ifdef KS_CPU
#define GROUP 1
#else
#define GROUP (KS_MAX_GROUP < 256 ? KS_MAX_GROUP : 256)
#endif

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void play(
    global ulong* sums, global uint4* carries, global uchar* drawn, global const float2* genes,
    global const float* flame_radius, uint count, uint symmetry, float3 inner, float3 middling, float3 outer,
    float16 camera, int2 resolution, uint seed, uint frame, float dt, uint memory, uint cores, int layers) {
  const Genome genome = *(global const Genome*)genes;
  const float zoom = 0.5f / *flame_radius;
  const uint item = get_global_id(0), rounds = rounds_for(frame, dt, memory);
  uintn colors;
#ifdef KS_CPU
  // The cores share out a fixed set of games, so the picture is the same on any number of them.
  const Layers canvas = {sums, carries, drawn, (size_t)resolution.x * resolution.y, layers};
  for (uint game = item; game < cores; game += layers) {
    Walker walker = settled_walker(&genome, seed, game, frame);
    for (long left = (long)rounds * ((count + game) / cores); left > 0; left -= BATCH) {
      const int length = min(left, (long)BATCH);
      Batch batch;
      for (int slot = 0; slot * LANES < length; ++slot) {
        const Points p = hop(&walker, &genome, zoom, symmetry, inner, middling, outer, &colors);
        put_in_batch(&batch, slot, pixels_of(p, camera, resolution), colors);
      }
      add_to_layer(&batch, length, canvas, item);
    }
  }
#else
  // Each work-item hops 512 times a round, in bursts of 32.
  Walker walker = settled_walker(&genome, seed, item, frame);
  local HotPixels hot;
  for (uint burst = 0; burst < 16 * rounds; ++burst) {
    clear_hot_pixels(&hot);
    const uint first = item * 512 + burst % 16 * 32, turns = min(sub_sat(count, first), 32u);
    for (uint turn = 0; turn < turns; ++turn) {
      const Points p = hop(&walker, &genome, zoom, symmetry, inner, middling, outer, &colors);
      add_point(&hot, sums, carries, pixels_of(p, camera, resolution), colors);
    }
    flush_hot_pixels(&hot, sums, carries);
  }
#endif
}

static inline floatn blend_into(global float* history, floatn sum, float kept, float weight) {
  floatn mean = kept * load_lanes(history) + weight * sum;
  mean = mean > 1e-9f ? mean : 0;  // fading on into denormal numbers would be slow
  store_lanes(mean, history);
  return mean;
}

kernel void expose(global float4* screen, global float* history, global ulong* sums, global uint4* carries,
                   global uchar* drawn, global const float* remembered, int2 resolution, float pixel_size, uint stride,
                   uint count, uint frame, float dt, uint memory, int layers) {
  const Layers canvas = {sums, carries, drawn, (size_t)resolution.x * resolution.y, layers};
  const size_t first = get_global_id(0) * LANES;
  const int length = min(canvas.pixels - first, (size_t)LANES);
  const Points sum = take_from_layers(canvas, first, length);

  // Density is the share of the points that a unit of area holds, so it does not depend on count or size.
  const float kept = 1 - rounds_for(frame, dt, memory) / *remembered;
  const float weight = 1 / (255 * *remembered * count * pixel_size * pixel_size);
  const floatn red = blend_into(history + first, sum.x, kept, weight);
  const floatn green = blend_into(history + stride + first, sum.y, kept, weight);
  const floatn blue = blend_into(history + 2 * (size_t)stride + first, sum.z, kept, weight);
  const floatn density = red + green + blue + 1e-9f, level = quick_log2(1 + 4 * density);
  const floatn gain = level * (0.08f + 0.14f * level) / density;
  put_light(screen + first, length, (Points){gain * red, gain * green, gain * blue}, false);
}
