// Strange attractors, traced by up to a billion particles.
// Particles stream from a few drifting springs, fan out as chaos parts them, and return when their time is up.
// One kernel moves and draws them, so each costs 12 bytes of memory, read and written once a frame.

//@ param choice equations choices=lorenz,aizawa,thomas,halvorsen,rossler,clifford,dejong define "Which attractor"
//@ param int count = 16777216 cpu=2097152 range=1..2000000000 log "How many particles"
//@ param float shape = 0 range=-1..1 "Varies a constant of the equations"
//@ param float speed = 1 range=0..2 "How fast time passes"
//@ param int springs = 40 range=1..4096 log "How many streams there are"
//@ param float spread = 0.0005 range=0.0001..0.2 log "How wide a stream begins"
//@ param float lifetime = 7 range=1..30 log "Seconds until a particle returns to its spring"
//@ param int warmup = 2000 range=0..20000 "Steps that the springs take before the first frame, to fall onto the attractor"
//@ param color slow = 1,0.22,0.03 "The colour of slow particles"
//@ param color middling = 0.6,0.1,0.55 "The colour in between"
//@ param color fast = 0.05,0.45,1 "The colour of fast particles"
//@ param float brightness = 0.3 range=0.01..10 log "The light of all the particles together"
//@ param float glow = 0.5 range=0..2 "How much light blooms"
//@ param int cores = 1 cpu=2 range=1..64 log "On a CPU, how many cores draw, each into a layer of its own"

//@ buffer float xs[(count + 7) / 8 * 8]
//@ buffer float ys[len(xs)]
//@ buffer float zs[len(xs)]
//@ buffer float4 spring_pos[springs]
// x is the time, in lifetimes of 2^32 that wrap round; y is how much of that passed in this frame.
//@ buffer uint2 life_clock[1]
//@ buffer ulong sums[width, height, cores]
//@ buffer uint4 carries[width, height]

//@ view orbit distance=2.9 yaw=8 pitch=8
//@ setup settle_springs
//@ setup fill_streams if=gpu over=count
//@ setup fill_streams if=cpu over=len(xs)/8
//@ run tick paused
//@ run move_springs
//@ run move_and_draw if=gpu over=(count+31)/32 rate="particles",count
//@ run move_and_draw if=cpu over=cores group=1 rate="particles",count
//@ run expose if=gpu over=width*height
//@ run expose if=cpu over=(width*height+7)/8
//@ show screen tonemap=filmic bloom=glow

//@ check with count=20011 warmup=60 lifetime=2 shape=0.5 cores=3
//@ check with count=296 springs=7 warmup=20 lifetime=2 resolution=37x21 sanitize
//@ check xs against="checks/attractor.cl" outliers=0.001
//@ check screen against="checks/attractor.cl" tolerance=0.005 outliers=0.005

#include "attractor/systems.h"
#include "pixel_sums.h"
#include "random.h"

// A slow frame slows time rather than take a step too long to be stable.
#define LONGEST_STEP (1.0f / 30)

static inline Points everywhere(float3 p) {
  return (Points){(Floats)p.x, (Floats)p.y, (Floats)p.z};
}

static inline float4 first_point(Points p) {
  return (float4)(first_lane(p.x), first_lane(p.y), first_lane(p.z), 0);
}

kernel void settle_springs(global float4* spring_pos, uint seed, int warmup) {
  const uint i = get_global_id(0);
  const float4 u = random_uniform(seed, i, 0);
  Points p = everywhere(0.8f * u.xyz - 0.4f);
  for (int turn = 0; turn < warmup + 0.5f * warmup * u.w; ++turn) advance(&p, LONGEST_STEP, 0);
  spring_pos[i] = first_point(p);
}

kernel void move_springs(global float4* spring_pos, float dt, float speed, float shape) {
  Points p = everywhere(spring_pos[get_global_id(0)].xyz);
  advance(&p, 0.04f * min(speed * dt, LONGEST_STEP), shape);
  spring_pos[get_global_id(0)] = first_point(p);
}

kernel void tick(global uint2* life_clock, float dt, float speed, float lifetime) {
  const uint passed = min(speed * dt, LONGEST_STEP) / lifetime * 0x1p32f;
  *life_clock = (uint2)(life_clock->x + passed, passed);
}

// Ages need no memory. The high word of i * stride is the spring of particle i, and the low word its age at
// time 0; so neighbours in memory are neighbours in the picture, which caches like.
typedef struct {
  global float *xs, *ys, *zs;
  global const float4* spring_pos;
  ulong stride;
  uint springs, seed;
  float spread, lifetime, shape;
} Streams;

#define STREAMS {xs, ys, zs, spring_pos, ((ulong)springs << 32) / count, springs, seed, spread, lifetime, shape}

static inline Points newborn(const Streams* streams, uint first) {
  float x[LANES], y[LANES], z[LANES];
  for (uint lane = 0; lane < LANES; ++lane) {
    const uint spring = min((uint)((first + lane) * streams->stride >> 32), streams->springs - 1);
    const int3 bits = as_int4(random_bits(streams->seed, first + lane, 1)).xyz;
    const float3 offset = convert_float3((bits & 0xFFFF) - (bits >> 16 & 0xFFFF)) * 0x1p-15f;
    const float3 p = streams->spring_pos[spring].xyz + REACH * streams->spread * offset;
    x[lane] = p.x, y[lane] = p.y, z[lane] = p.z;
  }
  return (Points){load_lanes(x), load_lanes(y), load_lanes(z)};
}

static inline Uints ages_at(const Streams* streams, uint first, uint now) {
  return (first + LANE_NUMBERS) * (uint)streams->stride + now;
}

static inline Floats part_of_life(Uints age) {
  return to_floats(as_ints(age >> 1)) * 0x1p-31f;
}

static inline void store_points(const Streams* streams, uint first, Points p) {
  store_lanes(p.x, streams->xs + first);
  store_lanes(p.y, streams->ys + first);
  store_lanes(p.z, streams->zs + first);
}

// Brings each particle to its age, so that the first frame is like any other.
kernel void fill_streams(global float* xs, global float* ys, global float* zs, global const float4* spring_pos,
                         uint count, uint springs, uint seed, float spread, float lifetime) {
  const float shape = 0;
  const Streams streams = STREAMS;
  const uint first = get_global_id(0) * LANES;
  Points p = newborn(&streams, first);
#ifdef IS_MAP
  for (int turn = 0; turn < 40; ++turn) p = jump(p, shape);
#else
  for (Floats left = lifetime * part_of_life(ages_at(&streams, first, 0)); any_lane(left > 0.0f); left -= LONGEST_STEP)
    advance(&p, left > LONGEST_STEP ? LONGEST_STEP : left > 0.0f ? left : 0, shape);
#endif
  store_points(&streams, first, p);
}

// Moves the particles from `first` on by one frame, and gives their colours.
static inline Points move(const Streams* streams, uint first, uint2 now, float3 slow, float3 middling, float3 fast,
                          Uints* colors) {
  Points p = {load_lanes(streams->xs + first), load_lanes(streams->ys + first), load_lanes(streams->zs + first)};
  Floats seconds = now.y * 0x1p-32f * streams->lifetime;
#ifdef IS_MAP
  const float shape = streams->shape + 0.25f * native_sin(now.x * 0x1p-31f * M_PI_F);
  const Floats light = 255;
  // Where a map stops being chaotic its particles merge. A nudge of their own parts them again afterwards.
  if (now.y > 0) p.x += 1e-5f * (part_of_life((first + LANE_NUMBERS) * 0x9E3779B9u) - 0.5f);
#else
  const float shape = streams->shape;
  const Uints age = ages_at(streams, first, now.x);
  const Floats life = part_of_life(age);
  const Ints reborn = age < now.y;
  if (any_lane(reborn)) {
    const Points fresh = newborn(streams, first);
    p = (Points){reborn ? fresh.x : p.x, reborn ? fresh.y : p.y, reborn ? fresh.z : p.z};
    seconds = reborn ? life * streams->lifetime : seconds;
  }
  // Particles fade in and out, and some are brighter than others, which shows the flow along a stream.
  const Floats pulse = part_of_life((age - now.x) * 24), fade = 8 * life * (1 - life);
  const Floats light = (fade < 1.0f ? fade : 1) * (70 + 185 * (1 - pulse) * (1 - pulse));
#endif
  const Points color = color_ramp(advance(&p, seconds, shape), slow, middling, fast);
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
    global const float4* spring_pos, global const uint2* life_clock, uint count, uint springs, uint seed, float spread,
    float lifetime, float shape, float3 slow, float3 middling, float3 fast, float16 camera, int2 resolution, uint cores) {
  const Streams streams = STREAMS;
  const uint2 now = *life_clock;
  Uints colors;
#ifdef KS_CPU
  // Each core takes a slice of the batches.
  const ulong core = get_global_id(0), batches = (count + BATCH - 1) / BATCH;
  for (uint b = batches * core / cores; b < batches * (core + 1) / cores; ++b) {
    const int length = min(count - b * BATCH, (uint)BATCH);
    Batch batch;
    for (int slot = 0; slot * LANES < length; ++slot) {
      const Points p = move(&streams, b * BATCH + slot * LANES, now, slow, middling, fast, &colors);
      put_in_batch(&batch, slot, pixels_of(p, camera, resolution), colors);
    }
    add_batch(&batch, length, sums + core * resolution.x * resolution.y, carries);
  }
#else
  // Each work-item takes 32 particles.
  local HotPixels hot;
  clear_hot_pixels(&hot);
  const uint first = get_group_id(0) * GROUP * 32, end = min(count, first + GROUP * 32);
  for (uint i = first + get_local_id(0); i < end; i += GROUP) {
    const Points p = move(&streams, i, now, slow, middling, fast, &colors);
    add_point(&hot, sums, carries, pixels_of(p, camera, resolution), colors);
  }
  flush_hot_pixels(&hot, sums, carries);
#endif
}

// The total light is fixed, so the picture is as bright at any count and size.
kernel void expose(global float4* screen, global ulong* sums, global uint4* carries, int2 resolution, uint count,
                   uint cores, float brightness) {
  const size_t pixels = (size_t)resolution.x * resolution.y, first = get_global_id(0) * LANES;
  const int length = min(pixels - first, (size_t)LANES);
  const float light = brightness * resolution.y * resolution.y / count / 255;
  const Points sum = take_sums(sums, carries, first, length, pixels, cores);
  put_light(screen + first, length, (Points){light * sum.x, light * sum.y, light * sum.z}, false);
}
