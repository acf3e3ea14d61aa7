// An open sea: thousands of waves, summed each frame by an inverse FFT.
// The wind gives each wave its amplitude, and gravity its speed. The sum repeats every `span` metres. Two real
// fields share each complex transform, one as its real part and one as its imaginary part.

//@ param int side = 512 cpu=256 fit=64 choices=16,32,64,128,256,512,1024 label="Grid size" "Grid points along the patch"
//@ param float span = 220 range=40..2000 log label="Patch size" "The width of the patch, in metres"
//@ param float wind = 9 range=1..25 "Wind speed, in metres a second"
//@ param float heading = 25 range=-180..180 "Where the wind blows to, in degrees"
//@ param float chop = 1.3 range=0..2 "How far water moves sideways, which sharpens the crests"
//@ param float whitecaps = 0.4 range=0..1 group=Look "How readily crests foam"
//@ param float sun = 10 range=0..80 label="Sun height" group=Look "The sun's height, in degrees"
//@ param float clouds = 0.5 range=0..1 group=Look "How much of the sky is cloud"
//@ param int STEPS = 40 cpu=6 fit range=2..128 define label="Ray steps" advanced "Steps of a ray between the highest crest and the lowest trough"
//@ param int coarse = 1 cpu=2 fit=4 range=1..4 label="Ray spacing" advanced "Pixels from one ray to the next"
//@ param bool MESH = false define label="As a mesh" "Show the grid itself, as a mesh, in place of traced water"
//@ buffer float4 amplitudes[side, side]
//@ buffer float2 fields[side, side, 2]
//@ buffer float4 surface[side, side]
//@ buffer float4 tint[side, side] scratch
//@ buffer float heights[side, side]
//@ buffer float4 slopes[side, side]
//@ buffer float foam[side, side]
//@ buffer float4 weather[4]
//@ buffer float4 light[width / coarse + 2, height / coarse + 2]
//@ view orbit distance=55 pitch=10 yaw=0 fov=50
//@ setup raise_wind
//@ run advance over=side,side
//@ run std.fft(values=fields, result=fields, inverse=1, dimensions=2) rate="waves",2*side*side
//@ run place_points
//@ run measure_surface
//@ run set_sky over=1 paused
//@ run shade if=!MESH cost=16*STEPS
//@ run draw paused
//@ show mesh surface color=tint fragment="ocean/mesh.frag" if=MESH
//@ show screen tonemap=filmic bloom=0.12 fit

//@ explain side=32 resolution=32x16
//@ check with side=64 span=120 wind=12 heading=-70 resolution=67x41
//@ check with side=16 span=60 resolution=19x11 sanitize
//@ check surface against="checks/ocean.cl" frames=3
// A glint magnifies the least difference in the slope under it.
//@ check screen outliers=0.003

#include "ocean/shading.h"
#include "random.h"

// Cell (x, y) of a spectrum is the wave with that many periods across the patch; the upper half count as negative.
int2 periods_of(int2 cell, int side) {
  return (cell + side / 2 & side - 1) - side / 2;
}

// The variance of height for each unit of area round the wave vector k, by Pierson and Moskowitz (1964).
float sea_spectrum(float2 k, float wind, float2 downwind) {
  const float k2 = dot(k, k), longest = GRAVITY / (wind * wind);
  const float with_wind = 0.5f + 0.5f * dot(k, downwind) * rsqrt(k2);
  const float spread = pown(with_wind, 4) * 64 / (35 * M_PI_F);  // adds up to 1 round the compass
  return 0.0081f / (2 * k2 * k2) * exp(-0.74f * longest * longest / k2) * spread;
}

// Random amplitudes for the swell (xy), and for the ripples (zw): waves too short for the patch, on a smaller one.
kernel void raise_wind(global float4* amplitudes, int side, float span, float wind, float heading, uint seed) {
  const int2 cell = (int2)(get_global_id(0), get_global_id(1)), periods = periods_of(cell, side);
  const float2 downwind = (float2)(sin(radians(heading)), cos(radians(heading)));
  const float2 n = convert_float2(periods);
  const float dk = 2 * M_PI_F / span, finest = side / 3.0f, count = length(n);
  float2 variance = 0;
  if (count > 0 && count < finest) {
    variance.x = sea_spectrum(n * dk, wind, downwind) * dk * dk;
    if (count * RIPPLE_SCALE >= finest)
      variance.y = sea_spectrum(n * dk * RIPPLE_SCALE, wind, downwind) * pown(dk * RIPPLE_SCALE, 2);
  }
  // Drawn by wave and not by cell, so that a finer grid adds detail to the same sea.
  const float4 noise = random_normal(seed, periods.x, periods.y);
  amplitudes[cell.y * side + cell.x] = noise * sqrt(variance / 4).xxyy;
}

float2 times_i(float2 z) {
  return (float2)(-z.y, z.x);
}

// A wave plus the mirror image of the one that runs against it, which makes the sum of all waves real.
float2 wave_at(float2 forward, float2 backward, float k, float time) {
  const float phase = sqrt(GRAVITY * k) * time;
  backward.y = -backward.y;
  return (forward + backward) * cos(phase) - times_i(forward - backward) * sin(phase);
}

// Layer 0 is swell + i ripples; layer 1 is how far the water has moved along x, + i along z.
kernel void advance(global const float4* amplitudes, global float2* fields, int side, float span, float time) {
  const int2 cell = (int2)(get_global_id(0), get_global_id(1));
  const int i = cell.y * side + cell.x;
  const float4 forward = amplitudes[i], backward = amplitudes[wrapped(-cell, side)];
  const float2 k = convert_float2(periods_of(cell, side)) * 2 * M_PI_F / span;
  const float size = length(k), gain = side * side;  // the inverse transform divides by this
  const float2 swell = gain * wave_at(forward.xy, backward.xy, size, time);
  const float2 ripple = gain * wave_at(forward.zw, backward.zw, size * RIPPLE_SCALE, time);
  const float2 along = k / max(size, 1e-9f);
  fields[i] = swell + times_i(ripple);
  fields[side * side + i] = along.x * times_i(swell) - along.y * swell;
}

// Where each drop of the surface now is. With MESH, OpenGL draws this very buffer.
kernel void place_points(global const float2* fields, global float4* surface, int side, float span, float chop) {
  const int2 cell = (int2)(get_global_id(0), get_global_id(1));
  const int i = cell.y * side + cell.x;
  const float2 place = convert_float2(cell - side / 2) * span / side + chop * fields[side * side + i];
  surface[i] = (float4)(place.x, fields[i].x, place.y, 1);
}

// Rays need the height over a fixed place, so find which drop has drifted there. Where drops crowd, it foams.
kernel void measure_surface(global const float2* fields, global float* heights, global float4* slopes,
                            global float* foam, int side, float span, float chop, float whitecaps, float dt) {
  const int2 cell = (int2)(get_global_id(0), get_global_id(1));
  const int i = cell.y * side + cell.x;
  global const float2* drift = fields + side * side;
  const float cells_a_metre = side / span;
  float2 home = convert_float2(cell);
  for (int turn = 0; turn < 4; ++turn)
    home = convert_float2(cell) - chop * cells_a_metre * sample_float2(drift, home, side);

  const float2 dx = (float2)(0.5f, 0), dz = (float2)(0, 0.5f);
#define CHANGE(field, d) (sample_float2(field, home + d, side) - sample_float2(field, home - d, side)) * cells_a_metre
  const float2 stretch_x = (float2)(1, 0) + chop * CHANGE(drift, dx);
  const float2 stretch_z = (float2)(0, 1) + chop * CHANGE(drift, dz);
  const float2 swell = (float2)((CHANGE(fields, dx)).x, (CHANGE(fields, dz)).x);
  const float2 ripples =
      (float2)(fields[wrapped(cell + (int2)(1, 0), side)].y - fields[wrapped(cell - (int2)(1, 0), side)].y,
               fields[wrapped(cell + (int2)(0, 1), side)].y - fields[wrapped(cell - (int2)(0, 1), side)].y);
  const float area = stretch_x.x * stretch_z.y - stretch_x.y * stretch_z.x;

  heights[i] = sample_float2(fields, home, side).x;
  slopes[i] =
      (float4)(swell / max((float2)(stretch_x.x, stretch_z.y), 0.4f), ripples * 0.5f * cells_a_metre * RIPPLE_SCALE);
  foam[i] = max(foam[i] * exp(-0.9f * dt), clamp(4 * (0.35f + 0.6f * whitecaps - area), 0.0f, 1.0f));
}

kernel void set_sky(global float4* weather, float sun, float clouds) {
  const Sky sky = sky_with(sun, clouds);
  weather[0] = (float4)(sky.to_sun, sky.clouds);
  weather[1].xyz = sky.sunlight;
  weather[2].xyz = sky.horizon;
  weather[3].xyz = sky.zenith;
}

kernel void shade(global float4* light, int2 resolution, int2 origin, int2 canvas, float16 camera_inverse,
                  global const float* heights, global const float4* slopes, global const float* foam,
                  global const float4* weather, int side, float span, float wind, int coarse) {
  const int2 cell = (int2)(get_global_id(0), get_global_id(1));
  const Sea sea = {heights, slopes, foam, side, side / span, highest_crest(wind)};
  const Sky sky = {weather[0].xyz, weather[1].xyz, weather[2].xyz, weather[3].xyz, weather[0].w};
  Ray ray = ray_through(convert_float2(origin + cell * coarse) + 0.5f, canvas, camera_inverse);
  ray.pixel_angle *= coarse;
  light[cell.y * (resolution.x / coarse + 2) + cell.x] = (float4)(look_along(ray, sea, sky), 1);
}

#if MESH
// The colour of the lines at each vertex.
kernel void draw(global const float4* surface, global float4* tint, global const float4* weather, int side, float span,
                 float wind) {
  const int i = get_global_id(1) * side + get_global_id(0);
  const float level = smoothstep(-0.5f, 0.75f, surface[i].y / highest_crest(wind));
  const float fade = 1 - smoothstep(0.3f, 0.5f, length(surface[i].xz) / span);
  const float3 water = (float3)(0.01f, 0.08f, 0.7f) + level * level * (float3)(0, 1.6f, 1);
  tint[i] = (float4)(0.7f * water + 3 * pown(level, 8) * weather[1].xyz, fade * fade);
}
#else
// Blends the four rays round a pixel.
kernel void draw(global float4* screen, int2 resolution, global const float4* light, int coarse) {
  const int x = get_global_id(0), y = get_global_id(1), pitch = resolution.x / coarse + 2;
  const float2 place = (float2)(x, y) / coarse;
  const int left = place.x, top = place.y;
  global const float4* rays = light + top * pitch + left;
  const float u = place.x - left, v = place.y - top;
  screen[y * resolution.x + x] =
      (rays[0] * (1 - u) + rays[1] * u) * (1 - v) + (rays[pitch] * (1 - u) + rays[pitch + 1] * u) * v;
}
#endif
