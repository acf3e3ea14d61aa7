// Plumes of coloured smoke rise, curl and mingle in a dark room.
// This is Stam's stable fluids with vorticity confinement. The room is a torus, so one Fourier transform takes all the
// divergence out of the wind at once, however fine the grid. Lengths are in heights of the picture, and y points down.

//@ param int side = 1024 cpu=320 fit=128 range=8..4096 log label="Grid size" "Cells of wind across the room. The smoke has twice as many"
//@ param int plumes = 5 range=0..12 "How many vents there are in the floor"
//@ param float buoyancy = 1 range=0..3 "How strongly hot smoke rises"
//@ param float confinement = 2.5 range=0..12 "How strongly eddies are spun up again"
//@ param float viscosity = 0.0001 range=0.000001..0.01 log "From air to syrup"
//@ param float fading = 0.22 range=0..2 "How fast the smoke thins out"
//@ param color left = #ff7c0c group=Look "The smoke on the left"
//@ param color middle = #f02c6c group=Look "The smoke in the middle"
//@ param color right = #10a0ff group=Look "The smoke on the right"
//@ param float shadows = 1 range=0..3 group=Look "How much the smoke shades itself"
//@ param float embers = 0.5 range=0..4 group=Look "How brightly hot smoke glows"
//@ param float glow = 0.1 cpu=0 fit range=0..1 group=Look "The halo round bright smoke"
//@ buffer float2 velocity[side, side * 5 / 8]
//@ buffer float2 drift[side, velocity.height] scratch
//@ buffer float curl[side, velocity.height] scratch
//@ buffer float2 spectrum[side, velocity.height] pingpong scratch
//@ buffer float4 differences[side]
//@ buffer float4 smoke[2 * side, 2 * velocity.height] pingpong
//@ buffer float4 colors[smoke.width + 1, smoke.height + 1] scratch
//@ view plane center=0,0 height=1
//@ show screen bloom=glow fit

//@ setup veil cost=4096
//@ setup tabulate
//@ run trace
//@ run push(pushed=spectrum) rate="cells",len(velocity)
//@ run carry over=side,velocity.height cost=256
//@ run std.fft(values=spectrum, result=spectrum)
//@ run project
//@ run std.fft(values=spectrum, result=velocity, inverse=1)
//@ run illuminate paused
//@ run enlarge(columns=smoke.width, rows=smoke.height) each=device.lanes,1

//@ explain side=16 resolution=32x16
//@ check with side=72 resolution=67x41 mouse=30,20
//@ check with side=8 resolution=13x9 sanitize
//@ check divergence by="checks/smoke.cl" range=0..0.00001 frames=6
//@ check smoke range=0..1.601 frames=6

#include "smoke/room.h"

#define LONGEST_STEP 0.05f  // in seconds; on a slower device the smoke slows down
#define TOP_SPEED 3.0f
#define EDDY 0.006f    // the size of the eddies that confinement feeds
#define COOLING 0.45f  // this and the drag are rates, as `fading` is
#define DRAG 0.2f

// The grid is staggered: a cell holds the wind through its left face in x, and through its top face in y.
static inline float2 wind_at(global const float2* velocity, Grid grid, float2 point) {
  const Between across = between(grid, point + (float2)(0.5f * grid.spacing, 0));
  const Between down = between(grid, point + (float2)(0, 0.5f * grid.spacing));
  return (float2)(BILINEAR(velocity, across).x, BILINEAR(velocity, down).y);
}

// The wind at the centre of a cell.
static inline float2 wind_in(global const float2* velocity, Grid grid, int x, int y) {
  return 0.5f *
         (velocity[cell(grid, x, y)] + (float2)(velocity[cell(grid, x + 1, y)].x, velocity[cell(grid, x, y + 1)].y));
}

// The lanes of `smoke` are its density, its density times its hue, and its heat.
kernel void veil(global float4* smoke, int side, uint seed) {
  const int x = get_global_id(0), y = get_global_id(1);
  const Grid fine = grid_of(side, 2);
  smoke[cell(fine, x, y)] = first_smoke(centre(fine, x, y), seed);
}

// How far the air in each cell has drifted in this step, by the midpoint rule, and how fast it turns. The curl is
// measured across an eddy and not a cell, so that a finer grid gives the same flow.
kernel void trace(global float2* drift, global float* curl, global const float2* velocity, int side, float dt) {
  const int x = get_global_id(0), y = get_global_id(1);
  const Grid grid = grid_of(side, 1);
  dt = min(dt, LONGEST_STEP);
  drift[cell(grid, x, y)] =
      dt * wind_at(velocity, grid, centre(grid, x, y) - 0.5f * dt * wind_in(velocity, grid, x, y));
  const int r = cells_in(grid, EDDY);
  curl[cell(grid, x, y)] = (wind_in(velocity, grid, x + r, y).y - wind_in(velocity, grid, x - r, y).y -
                            wind_in(velocity, grid, x, y + r).x + wind_in(velocity, grid, x, y - r).x) /
                           (2 * r * grid.spacing);
}

// The wind carries itself: each face takes the wind from where its air was a step ago. Then the forces act.
kernel void push(global float2* pushed, global const float2* velocity, global const float2* drift,
                 global const float* curl, global const float4* smoke, int side, int plumes, float buoyancy,
                 float confinement, float time, float dt, uint seed, float2 mouse, float2 mouse_before,
                 int mouse_down) {
  const int x = get_global_id(0), y = get_global_id(1);
  const Grid grid = grid_of(side, 1);
  const float2 point = centre(grid, x, y);
  dt = min(dt, LONGEST_STEP);
  const Between source = between(grid, point - drift[cell(grid, x, y)]);
  float2 wind = BILINEAR(velocity, source);

  // Interpolation wears eddies down. Confinement pushes the air round each peak of the curl, which restores them.
  const int r = cells_in(grid, EDDY);
  const float2 uphill = (float2)(fabs(curl[cell(grid, x + r, y)]) - fabs(curl[cell(grid, x - r, y)]),
                                 fabs(curl[cell(grid, x, y + r)]) - fabs(curl[cell(grid, x, y - r)]));
  wind += dt * confinement * EDDY * curl[cell(grid, x, y)] * (float2)(uphill.y, -uphill.x) / sqrt(squared(uphill) + 1);
  wind.y -= dt * buoyancy * smoke[cell(grid_of(side, 2), 2 * x, 2 * y)].z;

  const Vent vent = vent_at(point, plumes, time, seed);
  wind = towards(wind, vent.wind, dt * vent.rate);
  if (mouse_down) wind += 12 * under_pointer(point, mouse, mouse_before, 0.07f) * stroke(mouse, mouse_before);
  wind /= 1 + dt * (DRAG + absorption(point));
  pushed[cell(grid, x, y)] = wind / sqrt(max(1.0f, squared(wind) / (TOP_SPEED * TOP_SPEED)));
}

// The wind carries the smoke in the same way, but on a finer grid and by cubic interpolation, which keeps wisps sharp.
// A work-item takes the four cells of smoke that lie in one cell of wind.
kernel void carry(global float4* smoke_next, global const float4* smoke, global const float2* drift, int side,
                  int plumes, float fading, float time, float dt, uint seed, float2 mouse, float2 mouse_before,
                  int mouse_down) {
  const int x = get_global_id(0), y = get_global_id(1);
  const Grid grid = grid_of(side, 1), fine = grid_of(side, 2);
  const float2 point = centre(grid, x, y);
  dt = min(dt, LONGEST_STEP);

  const Vent vent = vent_at(point, plumes, time, seed);
  float4 gain = dt * vent.rate * vent.smoke;
  float4 loss = dt * (vent.rate + absorption(point) + (float4)(fading, fading, COOLING, 0));
  if (mouse_down & 1) {
    const float blown = 60 * dt * under_pointer(point, mouse, mouse_before, 0.035f);
    gain += blown * hot_smoke(0.5f + 0.5f * sway(0.2f * time));
    loss += blown;
  }
  const float4 kept = 1 / (1 + loss);

  // The drift is taken to vary linearly across the cell. Finding all four sources first lets a CPU overlap the work.
  const float2 across = drift[cell(grid, x + 1, y)] - drift[cell(grid, x - 1, y)];
  const float2 down = drift[cell(grid, x, y + 1)] - drift[cell(grid, x, y - 1)];
  Between sources[4];
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const float2 own = drift[y * side + x] + 0.25f * ((i % 2 - 0.5f) * across + (i / 2 - 0.5f) * down);
    sources[i] = between(fine, centre(fine, 2 * x + i % 2, 2 * y + i / 2) - own);
  }
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const float4 carried = kept * (bicubic(smoke, sources[i]) + gain);
    // A trace is dropped: left to decay it turns denormal, and a CPU slows to a crawl.
    smoke_next[(2 * y + i / 2) * fine.columns + 2 * x + i % 2] = carried > 1e-6f ? carried : 0.0f;
  }
}

// Complex numbers.
static inline float2 times(float2 a, float2 b) {
  return (float2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

static inline float2 conjugate(float2 a) {
  return (float2)(a.x, -a.y);
}

// Taking the difference between a cell and the next multiplies wave k of n by exp(2 pi i k / n) - 1.
static inline float2 difference(int k, int n) {
  const float angle = M_PI_F * (2 * k > n ? k - n : k) / n, sine = sin(angle);
  return 2 * sine * (float2)(-sine, cos(angle));
}

kernel void tabulate(global float4* differences, int side) {
  const int k = get_global_id(0);
  differences[k] = (float4)(difference(k, side), difference(k, grid_of(side, 1).rows));
}

// Wave by wave, Poisson's equation for the pressure is a division, and so is an implicit step of viscosity.
// The wind (u, v) was transformed as u + iv; a wave and its mirror image tell the two apart.
kernel void project(global float2* spectrum_next, global const float2* spectrum, global const float4* differences,
                    int side, float viscosity, float dt) {
  const int x = get_global_id(0), y = get_global_id(1);
  const Grid grid = grid_of(side, 1);
  const float2 i = (float2)(0, 1), wave = spectrum[cell(grid, x, y)], mirror = conjugate(spectrum[cell(grid, -x, -y)]);
  const float2 u = 0.5f * (wave + mirror), v = 0.5f * times(i, mirror - wave);
  const float2 dx = differences[x].xy, dy = differences[y].zw;
  const float laplacian = -squared(dx) - squared(dy);
  const float2 pressure = (times(dx, u) + times(dy, v)) / min(laplacian, -1e-12f);
  const float2 gradient = -times(conjugate(dx) + times(i, conjugate(dy)), pressure);
  const float damping = 1 - min(dt, LONGEST_STEP) * viscosity * laplacian / (grid.spacing * grid.spacing);
  spectrum_next[cell(grid, x, y)] = x == 0 && y == 0 ? (float2)0 : (wave - gradient) / damping;  // no net wind
}

#include "smoke/light.h"
