// Strange attractors, traced by up to a billion particles.
// Particles stream from a few drifting springs, fan out as chaos parts them, and return when their time is up.
// The equations are in attractor/systems.h. One kernel moves and draws them, so each costs 12 bytes of memory, read and written once a frame.

//@ param choice equations choices=lorenz,aizawa,thomas,halvorsen,rossler,clifford,dejong define "Which attractor"
//@ param int count = 16777216 cpu=2097152 fit=131072 range=1..2000000000 log label="Particles" "How many particles"
//@ param float shape = 0 range=-1..1 "Varies a constant of the equations"
//@ param float speed = 1 range=0..2 "How fast time passes"
//@ param int springs = 40 range=1..4096 log "How many streams there are"
//@ param float spread = 0.0005 range=0.0001..0.2 log "How wide a stream begins"
//@ param float lifetime = 7 range=1..30 log "Seconds until a particle returns to its spring"
//@ param int warmup = 2000 range=0..20000 label="Warm-up" advanced "Steps that the springs take before the first frame, to fall onto the attractor"
//@ param color slow = 1,0.22,0.03 group=Look "The colour of slow particles"
//@ param color middling = 0.6,0.1,0.55 group=Look "The colour in between"
//@ param color fast = 0.05,0.45,1 group=Look "The colour of fast particles"
//@ param float brightness = 0.3 range=0.01..10 log group=Look "The light of all the particles together"
//@ param float glow = 0.5 range=0..2 group=Look "How much light blooms"
//@ param int cores = 1 cpu=64 range=1..64 log advanced "On a CPU, the most cores that draw"

//@ buffer float xs[(count + 7) / 8 * 8]
//@ buffer float ys[len(xs)]
//@ buffer float zs[len(xs)]
//@ buffer float4 spring_pos[springs]
// x is the time, in lifetimes of 2^32 that wrap round; y is how much of that passed in this frame.
//@ buffer uint2 life_clock[1]
// Where the points are added up: see pixel_sums.h. A large picture gets fewer layers, to spare memory.
//@ buffer ulong sums[width * height, min(cores, device.cores, 2 + 32000000 / (width * height))] scratch
//@ buffer uint4 carries[width, height] scratch
//@ buffer uchar drawn[width * height / 64 + 1, sums.height] scratch clear=frame

//@ view orbit distance=2.9 yaw=8 pitch=8
//@ setup settle_springs
//@ setup fill_streams over=count each=device.lanes
//@ run tick paused
//@ run move_springs
//@ run move_and_draw(layers=sums.height) if=gpu over=count each=32 cost=32 rate="particles",count
//@ run move_and_draw(layers=sums.height) if=cpu over=sums.height group=1 rate="particles",count
//@ run expose(layers=sums.height) over=width*height each=device.lanes
//@ show screen tonemap=filmic bloom=glow fit

//@ explain count=1024 warmup=20 lifetime=2
//@ check with count=20011 warmup=60 lifetime=2 shape=0.5 cores=3
//@ check with count=296 springs=7 warmup=20 lifetime=2 resolution=37x21 sanitize
//@ check xs against="checks/attractor.cl" outliers=0.001
//@ check screen against="checks/attractor.cl" tolerance=0.005 outliers=0.005

#include "attractor/streams.h"
#include "attractor/systems.h"
#include "pixel_sums.h"

// Moves the particles from `first` on by one frame, and gives their colours.
static inline Points move(const Streams* streams, uint first, uint2 now, float3 slow, float3 middling, float3 fast,
                          uintn* colors) {
  Points p = {load_lanes(streams->xs + first), load_lanes(streams->ys + first), load_lanes(streams->zs + first)};
  floatn seconds = now.y * 0x1p-32f * streams->lifetime;
#ifdef IS_MAP
  const float shape = streams->shape + 0.25f * native_sin(now.x * 0x1p-31f * M_PI_F);
  const floatn light = 255;
  // Where a map stops being chaotic its particles merge. A nudge of their own parts them again afterwards.
  if (now.y > 0) p.x += 1e-5f * (part_of_life((first + LANE_INDEX) * 0x9E3779B9u) - 0.5f);
#else
  const float shape = streams->shape;
  const uintn age = ages_at(streams, first, now.x);
  const floatn life = part_of_life(age);
  const intn reborn = age < now.y;
  if (any_lane(reborn)) {
    p = choose(reborn, newborn(streams, first), p);
    seconds = reborn ? life * streams->lifetime : seconds;
  }
  // Particles fade in and out, and some are brighter than others, which shows the flow along a stream.
  const floatn pulse = part_of_life((age - now.x) * 24), fade = 8 * life * (1 - life);
  const floatn light = (fade < 1.0f ? fade : 1) * (70 + 185 * (1 - pulse) * (1 - pulse));
#endif
  const Points color = color_ramp(advance(&p, seconds, shape), slow, middling, fast);
  p = recalled(streams, first, p);
  store_points(streams, first, p);
  *colors = color_words(light * color.x, light * color.y, light * color.z);
  return to_world(p);
}

#ifdef KS_CPU
#define GROUP 1
#else
#define GROUP (KS_MAX_GROUP < 256 ? KS_MAX_GROUP : 256)
#endif

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void move_and_draw(
    global float* xs, global float* ys, global float* zs, global ulong* sums, global uint4* carries,
    global uchar* drawn, global const float4* spring_pos, global const uint2* life_clock, uint count, uint springs,
    uint seed, float spread, float lifetime, float shape, float3 slow, float3 middling, float3 fast, float16 camera,
    int2 resolution, int layers) {
  const Streams streams = STREAMS;
  const uint2 now = *life_clock;
  uintn colors;
#ifdef KS_CPU
  // Each core takes a slice of the batches.
  const Layers canvas = {sums, carries, drawn, (size_t)resolution.x * resolution.y, layers};
  const ulong core = get_global_id(0), batches = (count + BATCH - 1) / BATCH;
  for (uint b = batches * core / layers; b < batches * (core + 1) / layers; ++b) {
    const int length = min(count - b * BATCH, (uint)BATCH);
    Batch batch;
    for (int slot = 0; slot * LANES < length; ++slot) {
      const Points p = move(&streams, b * BATCH + slot * LANES, now, slow, middling, fast, &colors);
      put_in_batch(&batch, slot, pixels_of(p, camera, resolution), colors);
    }
    add_to_layer(&batch, length, canvas, core);
  }
#else
  // Each work-item takes 32 particles.
  local HotPixels hot;
  clear_hot_pixels(&hot);
  const uint first = (get_global_id(0) - get_local_id(0)) * 32, end = min(count, first + GROUP * 32);
  for (uint i = first + get_local_id(0); i < end; i += GROUP) {
    const Points p = move(&streams, i, now, slow, middling, fast, &colors);
    add_point(&hot, sums, carries, pixels_of(p, camera, resolution), colors);
  }
  flush_hot_pixels(&hot, sums, carries);
#endif
}

// The total light is fixed, so the picture is as bright at any count and size.
kernel void expose(global float4* screen, global ulong* sums, global uint4* carries, global uchar* drawn,
                   int2 resolution, uint count, int layers, float brightness) {
  const Layers canvas = {sums, carries, drawn, (size_t)resolution.x * resolution.y, layers};
  const size_t first = get_global_id(0) * LANES;
  const int length = min(canvas.pixels - first, (size_t)LANES);
  const float light = brightness * resolution.y * resolution.y / count / 255;
  const Points sum = take_from_layers(canvas, first, length);
  put_light(screen + first, length, (Points){light * sum.x, light * sum.y, light * sum.z}, false);
}
