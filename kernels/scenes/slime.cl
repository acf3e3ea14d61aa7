// A slime mould weaves a living network of glowing veins.
// This is Jones's model of Physarum. Each agent smells the trail ahead of it, turns towards the strongest scent and
// leaves some of its own, which spreads and fades. Lengths are in heights of the picture, and the dish is a torus.

//@ param int count = 16777216 cpu=327680 fit=65536 range=1..134217728 log label="Agents" "How many agents there are"
//@ param int side = 2048 cpu=896 fit=448 range=16..8192 log label="Grid size" "Cells of trail across the dish"
//@ param int steps = 1 range=0..16 label="Steps a frame" "Steps a frame"
//@ param int warmup = 80 cpu=48 fit=24 range=0..1000 label="Warm-up" advanced "Steps before the first frame"
//@ param float reach = 0.01 range=0.002..0.1 log "How far ahead a lone agent smells"
//@ param float crowd_reach = 0.13 range=0.002..0.2 log "How far it smells in a thick vein"
//@ param float variety = 0.5 range=0..1 "Varies both across the dish, so that fine lace lies beside wide meshes"
//@ param float fan = 23 range=0..120 "The angle between an agent's feelers, in degrees"
//@ param float turn = 28 range=0..90 "How far it turns in a step, in degrees"
//@ param float stride = 0.003 range=0..0.02 "How far it walks in a step"
//@ param float fading = 0.15 range=0.01..1 "The share of the trail that is lost in a step"
//@ param float spores = 0.011 range=0..0.05 "The share of the agents that start afresh in a step, somewhere else"
//@ param color thin = #2050e8 group=Look "The colour of the finest threads"
//@ param color middling = #20c0d0 group=Look "The colour of small veins"
//@ param color thick = #ffa020 group=Look "The colour of arteries"
//@ param float glow = 0.15 cpu=0 fit range=0..1 group=Look "The halo round bright veins"
//@ buffer float2 places[count]
//@ buffer float headings[(count + 7) / 8 * 8]
//@ buffer uint visits[side, side * 9 / 16]
//@ buffer float trail[side, visits.height] pingpong
//@ buffer float traffic[side, visits.height]
//@ buffer float4 colors[side + 1, visits.height + 1] scratch
//@ view plane center=0,0 height=1
//@ show screen bloom=glow fit

// The warm-up has settings of its own, so that moving a slider does not start the mould afresh.
//@ setup scatter over=count each=device.lanes
//@ repeat warmup
//@   setup walk(reach=0.01, crowd_reach=0.13, variety=0.5, fan=23, turn=28, stride=0.003, spores=0.01, mouse_down=0) over=count each=device.lanes cost=256
//@   setup spread(fading=0.15)
//@ end
//@ repeat steps
//@   run walk over=count each=device.lanes cost=256 rate="agent steps",count
//@   run spread
//@ end
//@ run illuminate paused
//@ run enlarge(columns=side, rows=trail.height) each=device.lanes,1

//@ check with count=1003 side=67 warmup=3 stride=0.02 spores=0.05 resolution=67x41
//@ check with count=37 side=16 warmup=1 steps=2 resolution=13x9 sanitize
//@ check places against="checks/slime.cl" outliers=0.02
//@ check trail against="checks/slime.cl" outliers=0.03
//@ check screen outliers=0.05

#include "slime/dish.h"

#define SPREADING 1e-6f  // the trail's diffusion coefficient, with a step as the unit of time
#define DEGREE (M_PI_F / 180)
#define CROWD 15.0f  // the trail at which an agent is half-way to its habits in a thick vein
#define BRUSH 0.2f

kernel void scatter(global float2* places, global float* headings, int count, int side, uint seed) {
  const uint i = get_global_id(0) * LANES, draw = hash(~seed);
  store_pairs(places + i, count - i, DISH_WIDTH * chance(i, draw), dish_of(side).height * chance(i, draw + 1));
  store_lanes(2 * M_PI_F * chance(i, draw + 2), headings + i);
}

// A work-item takes one agent on a GPU, and eight on a CPU.
kernel void walk(global float2* places, global float* headings, global uint* visits, global const float* trail,
                 int count, int side, float reach, float crowd_reach, float variety, float fan, float turn,
                 float stride, float spores, uint seed, uint frame, uint iteration, float2 mouse, float2 mouse_before,
                 int mouse_down) {
  const uint i = get_global_id(0) * LANES, draw = hash(hash(seed) + 1024 * frame + iteration);
  const Dish dish = dish_of(side);
  Places at;
  load_pairs(places + i, count - i, &at.x, &at.y);
  floatn heading = load_lanes(headings + i);

  // In a crowd an agent smells farther and walks faster. So there are long arteries, with capillaries between them.
  const floatn company = smell(trail, dish, at), crowding = company / (company + CROWD);
  const floatn scale = 1 + 0.8f * variety * terrain(dish, at, frame);
  const floatn range = scale * (reach + (crowd_reach - reach) * crowding);
  const floatn left = smell(trail, dish, moved(dish, at, heading - fan * DEGREE, range));
  const floatn ahead = smell(trail, dish, moved(dish, at, heading, range));
  const floatn right = smell(trail, dish, moved(dish, at, heading + fan * DEGREE, range));
  const floatn swerve = turn * DEGREE * (0.5f + chance(i, draw));
  heading += (left > ahead) & (left > right) ? -swerve : (right > ahead) & (right > left) ? swerve : 0.0f;
  heading = wrapped(heading, 2 * M_PI_F);
  at = moved(dish, at, heading, scale * stride * (0.4f + crowding) * (0.6f + 0.8f * chance(i, draw + 1)));

  // The pointer drags agents along. The left button also reels them in, in a spiral, and the right drives them off.
  if (mouse_down && iteration == 0) {
    const Places offset = offset_from(dish, mouse, at);
    const floatn grip = fmax(1 - (offset.x * offset.x + offset.y * offset.y) / (BRUSH * BRUSH), 0.0f);
    const float2 stroke = clamp(mouse - mouse_before, -BRUSH, BRUSH);
    const float pull = mouse_down & 1 ? -0.025f : 0.15f, whirl = mouse_down & 1 ? 0.05f : 0;
    at.x = wrapped(at.x + grip * grip * (stroke.x + pull * offset.x - whirl * offset.y), DISH_WIDTH);
    at.y = wrapped(at.y + grip * grip * (-stroke.y + pull * offset.y + whirl * offset.x), dish.height);
  }

  // Without spores the veins would merge until only a few were left.
  const intn blown = chance(i, draw + 2) < spores;
  if (any_lane(blown)) {
    at.x = blown ? DISH_WIDTH * chance(i, draw + 3) : at.x;
    at.y = blown ? dish.height * chance(i, draw + 4) : at.y;
  }
  store_pairs(places + i, count - i, at.x, at.y);
  store_lanes(heading, headings + i);

  // Whole numbers add up to the same in any order, so a run repeats exactly.
  const uintn cells = cell_at(dish, at);
  for (uint lane = 0; lane < LANES && i + lane < count; ++lane) atomic_inc(visits + ((const uint*)&cells)[lane]);
}

// The trail diffuses, and relaxes towards the density of the agents. That is measured against an even spread of them,
// so the trail averages 1 at any count. `traffic` is the density over the last few steps, for the picture.
kernel void spread(global float* trail_next, global const float* trail, global float* traffic, global uint* visits,
                   int side, int count, float fading) {
  const int x = get_global_id(0), y = get_global_id(1), here = y * side + x;
  const Dish dish = dish_of(side);
  const float density = (int)visits[here] * ((float)dish.columns * dish.rows / count);
  visits[here] = 0;

  // On a fine grid the stencil reaches past the nearest cells, which keeps the explicit step stable.
  const int r = (side + 767) / 768;
  const float around = trail[cell(dish, x - r, y)] + trail[cell(dish, x + r, y)] + trail[cell(dish, x, y - r)] +
                       trail[cell(dish, x, y + r)];
  const float diffused = trail[here] + SPREADING * dish.per_unit * dish.per_unit / (r * r) * (around - 4 * trail[here]);
  // A trace is left everywhere: decaying to nothing, it would turn denormal, and a CPU would slow to a crawl.
  trail_next[here] = diffused + fading * (density - diffused) + 1e-12f;
  traffic[here] += 0.12f * (density - traffic[here]) + 1e-12f;
}

#include "slime/light.h"
