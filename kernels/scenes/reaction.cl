// Two chemicals react and diffuse into coral, spots and mazes, lit as a relief.
// This is the Gray-Scott model on a torus: U is fed in, V turns U into more V, and V is drained away.

//@ param float feed = 0.0545 range=0..0.12 "How fast U is fed in"
//@ param float kill = 0.062 range=0.03..0.08 "How fast V is drained, over and above the feed"
//@ param float variety = 0 range=0..1 "Varies both rates across the grid, so that several patterns grow side by side"
//@ param int side = 1024 cpu=256 fit=96 range=1..16384 log label="Grid size" "Cells along each edge of the torus"
//@ param int steps = 24 cpu=12 fit=4 range=0..10000 label="Steps a frame" "Steps a frame"
//@ param int warmup = 2600 range=0..100000 label="Warm-up" advanced "Steps before the first frame"
//@ param float brush = 5 range=1..64 "The brush's radius in cells. The left button adds V and the right wipes it away"
//@ param color crest = #ff9468 group=Look "The colour of the ridges"
//@ param color ground = #0b3b52 group=Look "The colour between them"
//@ param float relief = 9 range=0..30 group=Look "How high the ridges stand"
//@ buffer float2 chemicals[side, side] pingpong
//@ buffer float4 surface[side, side]
//@ view plane center=0,0 height=1
//@ show screen fit

//@ setup sow
//@ repeat warmup
//@   setup react
//@ end
//@ repeat steps
//@   run react rate="cells",side*side
//@ end
//@ run paint paused
//@ run survey paused
//@ run draw

//@ check with side=67 warmup=100 feed=0.03 kill=0.058
//@ check with side=21 warmup=1 steps=2 resolution=37x21 sanitize
//@ check chemicals against="checks/reaction.cl"

#include "hash.h"
#include "view.h"

#define CELLS_PER_UNIT 256

// The cell itself and its neighbours before and after, along both axes.
typedef struct {
  int2 before, here, after;
} Around;

Around around(int2 cell, int side) {
  const Around near = {(int2)(cell.x > 0 ? cell.x - 1 : side - 1, cell.y > 0 ? cell.y - 1 : side - 1), cell,
                       (int2)(cell.x + 1 < side ? cell.x + 1 : 0, cell.y + 1 < side ? cell.y + 1 : 0)};
  return near;
}

#define AT(grid, column, row) grid[near.row.y * side + near.column.x]

float2 grid_position(float2 point, int side) {
  return 0.5f * side + CELLS_PER_UNIT * (float2)(point.x, -point.y);
}

// A drop of V in about half of the squares of 32 cells, somewhere within each.
kernel void sow(global float2* chemicals, uint seed, int side) {
  const int2 cell = (int2)(get_global_id(0), get_global_id(1));
  const uint luck = hash(hash(seed) + (cell.y / 32 << 16) + cell.x / 32);
  const float2 drop = 6 + 20 * (float2)(unit_float(luck), unit_float(hash(luck)));
  const bool wet = (luck % 8 < 5 || side <= 64) && distance(convert_float2(cell % 32), drop) < 5;
  const float ripple = 0.2f * unit_float(hash(luck + cell.y * side + cell.x));
  chemicals[cell.y * side + cell.x] = wet ? (float2)(0.4f, 0.2f + ripple) : (float2)(1, 0);
}

// One explicit Euler step. U diffuses twice as fast as V. The nine-point Laplacian keeps spots round.
kernel void react(global float2* chemicals_next, global const float2* chemicals, float feed, float kill, float variety,
                  int side) {
  const Around near = around((int2)(get_global_id(0), get_global_id(1)), side);
  const float2 own = AT(chemicals, here, here);
  const float2 edges = AT(chemicals, before, here) + AT(chemicals, after, here) + AT(chemicals, here, before) +
                       AT(chemicals, here, after);
  const float2 corners = AT(chemicals, before, before) + AT(chemicals, after, before) + AT(chemicals, before, after) +
                         AT(chemicals, after, after);
  const float2 diffusion = (float2)(1, 0.5f) * (0.2f * edges + 0.05f * corners - own);

  const float2 wave = fabs(convert_float2((near.here - side / 2) & 255) * (1 / 64.0f) - 2) - 1;
  feed += 0.012f * variety * wave.y;
  kill += 0.003f * variety * wave.x;
  const float turned = own.x * own.y * own.y;
  const float2 next = own + diffusion + (float2)(feed * (1 - own.x) - turned, turned - (feed + kill) * own.y);
  // A trace of V is dropped: left to decay it turns denormal, and a CPU slows to a crawl.
  chemicals_next[near.here.y * side + near.here.x] = next > 1e-10f ? min(next, 1.0f) : 0.0f;
}

kernel void paint(global float2* chemicals, float2 mouse_before, float2 mouse, int mouse_down, float brush, int side) {
  if (!mouse_down) return;
  const int2 cell = (int2)(get_global_id(0), get_global_id(1));
  const float2 tip = grid_position(mouse, side), path = grid_position(mouse_before, side) - tip;
  float2 offset = convert_float2(cell) + 0.5f - tip;
  offset -= side * rint(offset / side);
  const float along = clamp(dot(offset, path) / fmax(dot(path, path), 1e-6f), 0.0f, 1.0f);
  if (distance(offset, along * path) < brush)
    chemicals[cell.y * side + cell.x] = mouse_down & 1 ? (float2)(0.4f, 0.3f) : (float2)(1, 0);
}

// The slope in x and y, the height, and how much higher the ground is towards the light. Once a cell, not once a pixel.
kernel void survey(global float4* surface, global const float2* chemicals, int side) {
  const Around near = around((int2)(get_global_id(0), get_global_id(1)), side);
  const int2 towards_light = (near.here + 2 * side - 2) % side;
  const float height = AT(chemicals, here, here).y;
  surface[near.here.y * side + near.here.x] =
      (float4)(0.5f * (AT(chemicals, after, here).y - AT(chemicals, before, here).y),
               0.5f * (AT(chemicals, here, after).y - AT(chemicals, here, before).y), height,
               chemicals[towards_light.y * side + towards_light.x].y - height);
}

kernel void draw(global float4* screen, global const float4* surface, int2 resolution, int2 origin, int2 canvas,
                 float2 view_center, float4 view_axes, float pixel_size, float3 crest, float3 ground, float relief,
                 int side) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const float2 point =
      view_center + pixel_size * plane_offset(convert_float2(origin + pixel) + 0.5f, canvas, view_axes);
  float2 position = grid_position(point, side) - 0.5f;
  position -= side * floor(position / side);
  const Around near = around(clamp(convert_int2(position), (int2)0, (int2)(side - 1)), side);
  const float2 t = position - convert_float2(near.here);
  const float4 land = mix(mix(AT(surface, here, here), AT(surface, after, here), t.x),
                          mix(AT(surface, here, after), AT(surface, after, after), t.x), t.y);

  // The light stands at the top left. `halfway` lies between it and the eye.
  const float3 light = (float3)(-0.48f, -0.56f, 0.675f), halfway = (float3)(-0.262f, -0.306f, 0.915f);
  const float3 normal = (float3)(-relief * land.xy, 1) * rsqrt(1 + relief * relief * dot(land.xy, land.xy));
  const float shadow = clamp(1 - 0.4f * relief * land.w, 0.35f, 1.0f);
  const float raised = smoothstep(0.1f, 0.24f, land.z);
  float shine = max(dot(normal, halfway), 0.0f);
  for (int i = 0; i < 6; ++i) shine *= shine;
  const float3 paint = mix(ground, crest, raised) * (0.7f + 0.9f * land.z);
  const float3 color = paint * (0.3f + max(dot(normal, light), 0.0f)) * shadow + 0.55f * shine * raised;
  screen[(size_t)pixel.y * resolution.x + pixel.x] = (float4)(color, 1);
}
