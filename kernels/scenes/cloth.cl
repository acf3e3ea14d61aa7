// Silk falls over a brass ball and flies in the wind: drag to pull it until it rips, right-drag to cut it.
// The method is position-based dynamics in many small steps. A particle coasts, its links pull it back into place, and
// that correction changes its velocity. One sweep of the links a step is enough, because halving the step makes them
// four times as stiff, where a second sweep would only make them twice as stiff. A last sweep bounds the stretch.
// The light is in cloth/light.h, and the fabric in cloth/silk.frag.

//@ param int side = 512 cpu=56 fit=32 range=2..1024 log label="Grid size" "Particles along each edge"
//@ param int steps = 256 cpu=28 fit=16 range=1..1024 log label="Steps a frame" "Steps a frame; with fewer than half of side, time slows down"
//@ param float wind = 1.9 range=0..4 "In metres a second"
//@ param float gusts = 0.7 range=0..1 "From a steady stream to eddies"
//@ param float gravity = 3 range=0..5 "In metres a second, each second"
//@ param float stiffness = 0.3 range=0..1 "How it resists bending, from chiffon to canvas"
//@ param color dye = 0.3,0.004,0.022 group=Look "The colour of the ground"
//@ param color trim = 0.8,0.42,0.09 group=Look "The colour of the border and the figures"
//@ param float repeats = 7 range=1..30 group=Look "Figures along each edge"
//@ param float sheen = 1 range=0..2 group=Look "From cotton to satin"
//@ param color wall = 0.02,0.045,0.07 group=Look "The colour behind"

//@ buffer float4 pos[side, side] pingpong
//@ buffer float4 vel[side, side]
//@ buffer float4 air[side, side]
//@ buffer float4 grip[side, side]
//@ buffer float4 anchor[side, side] scratch
//@ buffer float stretch[side, side]
//@ buffer uint4 triangles[2 * side, side]
//@ buffer float4 normals[side, side]
//@ buffer float4 weft[side, side]
//@ buffer float4 shade[side, side]
//@ buffer uint shadow_map[min(3 * side / 2, 512), min(3 * side / 2, 512)] clear=frame
//@ buffer float4 ball[min(side / 2 + 12, 160), min(side / 4 + 8, 80)]

//@ view orbit distance=7.3 yaw=8 pitch=14 fov=30 target=0.8,-0.15,0
//@ show screen tonemap=filmic fit
//@ show mesh pos indices=triangles normals=normals vertex="cloth/silk.vert" fragment="cloth/silk.frag"
//@ show mesh ball vertex="cloth/brass.vert" fragment="cloth/brass.frag"

//@ setup spread_out
//@ run feel_wind_and_hand
//@ repeat steps
//@   run move group=32,2 rate="particle steps",side*side
//@ end
//@ run limit_stretch over=1
//@ run cast_shadow(texels=shadow_map.width) over=side,side
//@ run dress_cloth(texels=shadow_map.width) over=side,side
//@ run dress_ball(texels=shadow_map.width, columns=ball.width, rows=ball.height)
//@ run paint_wall cached

//@ explain side=32 steps=2 resolution=32x16
//@ check with side=21 steps=11 resolution=67x41
//@ check with side=6 steps=2 resolution=13x9 mouse=5,3 sanitize
//@ check stretch range=0..0.02 frames=60
//@ check fault by="checks/cloth.cl" range=0..0.02 frames=60
// Along an outline, rounding decides whether a pixel is covered.
//@ check screen outliers=0.02

#include "camera_ray.h"
#include "cloth/light.h"
#include "cloth/sheet.h"
#include "noise.h"
#include "rotation.h"

// The share of its error that a link takes back from each end in a step. Much more, and neighbours would overshoot.
#define THREAD 0.33f
// The diagonals are far softer, which is why woven cloth can take a ball's shape.
#define BIAS 0.008f
// A correction is given in full to the velocity, and by this share to the position at once, which damps ringing.
#define DAMPING 0.25f
// A pull travels at most a link a step. Steps are kept short enough for that to be this many metres a second.
#define PULL_SPEED 120.0f
#define MOST_STRETCH 0.018f
#define BREAKING_STRETCH 0.05f
#define CROWN_RADIUS 0.85f
#define HAND_RADIUS 0.3f

// A slow frame runs in slow motion, because a longer step would let the cloth stretch.
INLINE float step_length(float dt, int steps, int side) {
  return LESSER(LESSER(dt, 1.0f / 30) / steps, spacing(side) / PULL_SPEED);
}

// Where a particle lies in the flat cloth, from the point that lands on top of the ball.
float2 flat_place(int2 at, int side) {
  return rotate_2d(spacing(side) * convert_float2(at) - CLOTH_WIDTH * (float2)(0.25f, 0.25f), -0.7f);
}

kernel void spread_out(global float4* pos, global float4* vel, global float4* air, global float4* grip,
                       global float4* shade, global float* stretch, int side) {
  const int2 at = own_particle();
  const int i = at.y * side + at.x;
  const float2 place = flat_place(at, side);
  pos[i] = (float4)(place.x, BALL_RADIUS + 0.25f, place.y, 1);
  vel[i] = air[i] = grip[i] = shade[i] = 0;
  stretch[i] = 0;
}

// Once a frame, finds the wind at each particle, and the spring that holds it if the ball's crown or the hand does.
// `air` has the cloth's own clock in w. `anchor` is a place and a stiffness, and so is `grip`, the hand's anchor.
kernel void feel_wind_and_hand(global float4* pos, global float4* air, global float4* grip, global float4* anchor,
                               int side, int steps, float wind, float gusts, float dt, uint seed, float2 mouse,
                               float2 mouse_before, int mouse_down, float16 camera_inverse, int2 resolution) {
  const int2 at = own_particle();
  const int i = at.y * side + at.x;
  const float3 p = pos[i].xyz;

  const float age = air[i].w + steps * step_length(dt, steps, side);
  const float3 eddy = noise_and_slope(0.7f * p + (float3)(-1.0f * age, 0.13f * age, seed % 256 + 0.4f)).xyz;
  // The stream rises and fans out behind the ball, which keeps the cloth open.
  const float2 fan = clamp((float2)(0.25f * p.x, 0.7f * p.z), -0.42f, 0.42f);
  const float3 stream = (float3)(1 + 0.3f * gusts * sin(0.6f * age), fan.x - 0.15f * fan.y, fan.y);
  const float3 gust = gusts * cross(eddy, (float3)(0.8f, 0.42f, 0.42f));
  air[i] = (float4)(wind * smoothstep(0.3f, 2.5f, age) * (stream + gust), age);

  // The crown is sticky. Its hold fades towards its rim, so that no one thread bears the whole weight.
  const float2 place = flat_place(at, side);
  const float arc = length(place) + 1e-6f, rest = CONTACT_RADIUS, rim = fmax(CROWN_RADIUS, 1.5f * spacing(side));
  const float3 seat = rest * (float3)(place * (sin(arc / rest) / arc), cos(arc / rest)).xzy;
  const float hold = smoothstep(0.0f, 1.0f, 1 - arc / rim) * smoothstep(0.2f, 1.2f, age);
  anchor[i] = (float4)(seat, 2500 * hold * hold);

  const Ray now = camera_ray(camera_inverse, mouse, resolution),
            before = camera_ray(camera_inverse, mouse_before, resolution);
  const float depth = distance(p, now.origin);
  const float3 aside = p - (now.origin + depth * now.direction), sweep = depth * (now.direction - before.direction);

  // A press takes hold of all that is near its ray; the rest get a w below 0, and stay free until the next press.
  float4 held = grip[i];
  if (!(mouse_down & 1)) {
    held = 0;
  } else if (held.w == 0) {
    const float nearness = 1 - dot(aside, aside) / (HAND_RADIUS * HAND_RADIUS);
    held = (float4)(p, nearness > 0 ? 1200 * nearness * nearness : -1);
  } else {
    held.xyz += sweep;
  }
  grip[i] = held;
  if (held.w > 0) anchor[i] = held;

  const float behind = clamp(-dot(aside, sweep) / fmax(dot(sweep, sweep), 1e-12f), 0.0f, 1.0f);
  if (mouse_down & 2 && length(aside + behind * sweep) < fmax(0.02f, 0.75f * spacing(side))) pos[i].w = 0;
}

// The way to each of four neighbours, a lane for each, so that four links are worked out at once.
typedef struct {
  float4 x, y, z, is_whole;
} Links;

INLINE Links links_to(float4 p, float4 a, float4 b, float4 c, float4 d) {
  return (Links){(float4)(a.x, b.x, c.x, d.x) - p.x, (float4)(a.y, b.y, c.y, d.y) - p.y,
                 (float4)(a.z, b.z, c.z, d.z) - p.z, (float4)(a.w, b.w, c.w, d.w)};
}

INLINE float3 weighted_sum(Links links, float4 weights) {
  const float4 x = links.x * weights, y = links.y * weights, z = links.z * weights;
  return (float3)(x.s0, y.s0, z.s0) + (float3)(x.s1, y.s1, z.s1) +
         ((float3)(x.s2, y.s2, z.s2) + (float3)(x.s3, y.s3, z.s3));
}

// The share of each link's length that is too much.
INLINE float4 excess(Links links, float rest) {
  return links.is_whole * (1 - rest * INVERSE_ROOT(links.x * links.x + links.y * links.y + links.z * links.z + 1e-12f));
}

kernel void move(global float4* pos_next, global float4* vel, global const float4* pos, global const float4* air,
                 global const float4* anchor, int side, int steps, float gravity, float stiffness, float dt,
                 int mouse_down) {
  const int2 at = own_particle();
  if (at.x >= side || at.y >= side) return;
  const int i = at.y * side + at.x;
  const float d = spacing(side), h = step_length(dt, steps, side);
  const float4 p = pos[i];
  if (p.w == 0 || h < 1e-9f) {
    pos_next[i] = p;
    return;
  }

  const bool is_inside = at.x > 1 && at.y > 1 && at.x < side - 2 && at.y < side - 2;
#define NEAR(x, y) (is_inside ? pos[i + x + y * side] : particle(pos, at + (int2)(x, y), side))
  const float4 east = NEAR(1, 0), north = NEAR(0, 1), west = NEAR(-1, 0), south = NEAR(0, -1);
  const Links threads = links_to(p, east, north, west, south);
  const Links far = links_to(p, NEAR(2, 0), NEAR(0, 2), NEAR(-2, 0), NEAR(0, -2));
  Links diagonals = links_to(p, NEAR(1, 1), NEAR(-1, 1), NEAR(-1, -1), NEAR(1, -1));
  diagonals.is_whole *= threads.is_whole * threads.is_whole.yzwx;

  // Each run of three particles along a thread tries to be straight. This one is the middle of two, and an end of four.
  const float4 as_middle = threads.is_whole * threads.is_whole.zwxy, as_end = threads.is_whole * far.is_whole;
  const float3 straighten = weighted_sum(threads, 2 * (as_middle + as_end)) - weighted_sum(far, as_end);
  // A coarse cloth is made stiffer, since it cannot fold more finely than its mesh.
  const float rigidity = stiffness * (0.012f + 25 * d * d * d), bending = rigidity * h * h / (d * d * d * d);

  // In a step that is shorter than it need be, the links give less, so that the cloth is the same.
  const float pace = h * PULL_SPEED / d;
  const float4 strain = excess(threads, d), spring = anchor[i];
  const float3 correction =
      pace * pace *
          (THREAD * weighted_sum(threads, strain) + BIAS * weighted_sum(diagonals, excess(diagonals, M_SQRT2_F * d))) +
      LESSER(bending, 0.01f) * straighten + LESSER(spring.w * h * h, 0.05f) * (spring.xyz - p.xyz);

  // Air presses on the face of the cloth, and barely rubs along it.
  const float3 normal = direction(cross((east - west).xyz, (north - south).xyz)), breeze = air[i].xyz - vel[i].xyz;
  const float head_on = dot3(breeze, normal);
  const float3 drag = LESSER(1.5f + 2 * fabs(head_on), 20.0f) * head_on * normal + 0.9f * breeze;

  float3 v = vel[i].xyz + correction * (1 / h) + h * (drag - (float3)(0, gravity, 0));
  float3 next = p.xyz + DAMPING * correction + h * v;

  if (dot3(next, next) < CONTACT_RADIUS * CONTACT_RADIUS) {
    const float3 out = direction(next);
    next = CONTACT_RADIUS * out;
    v -= LESSER(dot3(v, out), 0.0f) * out + LESSER(8 * h, 1.0f) * v;
  }

  // Only the hand can rip it.
  const bool snaps = mouse_down & 1 && any(strain > BREAKING_STRETCH);
  pos_next[i] = (float4)(next, snaps ? 0 : 1);
  vel[i] = (float4)(v, 0);
}

// The steps keep the stretch near half a percent, except where an edge cracks like a whip. This bounds it outright.
// A sweep from one corner draws each particle to within reach of the two before it, which then never move again.
// There is always room, half way between them, because both are within reach of the particle before them.
// The particles of a diagonal do not depend on each other, so one work-group takes a diagonal at a time.
#define GROUP (KS_MAX_GROUP < 512 ? KS_MAX_GROUP : 512)
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void limit_stretch(global float4* pos, int side) {
  const float reach = (1 + MOST_STRETCH) * spacing(side);
  for (int diagonal = 1; diagonal < 2 * side - 1; ++diagonal) {
    for (int y = max(diagonal - side + 1, 0) + get_local_id(0); y <= min(diagonal, side - 1); y += GROUP) {
      const int x = diagonal - y, i = y * side + x;
      const float4 p = pos[i], west = x > 0 ? pos[i - 1] : 0, south = y > 0 ? pos[i - side] : 0;
      const float3 a = west.w > 0 ? west.xyz : south.xyz, b = south.w > 0 ? south.xyz : west.xyz;
      const float3 middle = (a + b) / 2, out = p.xyz - middle, half_gap = (a - b) / 2;
      // The share t of the way out at which the further one is just in reach: t² square + 2 t lean = room.
      const float square = dot3(out, out), lean = fabs(dot3(out, half_gap)),
                  room = reach * reach - dot3(half_gap, half_gap);
      if (p.w * (west.w + south.w) > 0 && room > 0 && square + 2 * lean > room)
        pos[i] = (float4)(middle + out * (room / (lean + sqrt(lean * lean + square * room))), 1);
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
  }
}
