// Fractals in three dimensions: the Mandelbulb, the Mandelbox and quaternion Julia sets.
// A ray steps forward by the distance that is known to be empty, until that is less than a pixel. The same
// estimate gives normals, soft shadows and ambient occlusion. While the camera rests, each new sample moves
// the pixel, the sun and the occlusion probe a little, and their mean converges on the true soft picture.

//@ param choice shape choices=bulb,box,julia define "Which fractal"
//@ param int power = 8 range=2..12 define "The Mandelbulb's exponent"
//@ param float twist = 0 range=-180..180 "Turns the Mandelbulb's polar angle at each iteration, in degrees"
//@ param float box_scale = -1.8 range=-3..3 "The Mandelbox's scale"
//@ param float3 julia_point = -0.2,0.6,0.2 range=-1..1 "The Julia set's constant: its first three parts"
//@ param float julia_w = 0.2 range=-1..1 label="Julia w" "And its fourth"
//@ param int iterations = 9 cpu=7 range=2..24 "More of them carve finer detail"
//@ param color outer = 0.8,0.36,0.1 group=Look "The colour of the ridges"
//@ param color inner = 0.02,0.17,0.24 group=Look "The colour of the hollows"
//@ param float2 sun = 75,38 range=-180..180 group=Look "The sun's bearing and height, in degrees"
//@ param float shadows = 1 range=0..1 group=Look "How dark the sun's shadows are"
//@ param float occlusion = 1 range=0..1 group=Look "How much the crevices are shut off from the sky"
//@ param float aperture = 0 range=0..0.1 group=Look "Blurs what is nearer or further than the middle of the picture"
//@ buffer float depth[width, height]
//@ buffer float focus[1]
//@ buffer float retreat[1]
//@ view orbit distance=3.6 yaw=25 pitch=24 fov=40 closest=1.6
//@ show screen tonemap=filmic fit
//@ run find_focus over=1
//@ run draw if=gpu over=width,height group=8,8 cost=256*iterations rate="pixels",width*height
//@ run draw if=cpu over=width,height each=4,4 group=4,2 rate="pixels",width*height
//@ samples 128

//@ explain resolution=32x8
//@ check with iterations=4 twist=25 resolution=67x41
//@ check with shape=box iterations=3 resolution=67x41
//@ check with iterations=3 resolution=13x7 sanitize
//@ check depth against="checks/mandelbulb.cl" tolerance=0.001 outliers=0.01
//@ check screen outliers=0.003

#include "camera_ray.h"
#include "mandelbulb/shapes.h"
#include "view.h"

#define MOST_STEPS 220

// How near counts as touching: half a pixel, or as near as floats can tell.
INLINE floatn tolerance(floatn t, float angle) {
  return greater(0.5f * angle * t, 2e-6f);
}

// The distance along each ray to the surface, or 0 for a miss.
floatn march(Points from, Points direction, float angle, const Fractal* fractal) {
  const floatn middle = -dot_points(from, direction);
  const floatn chord2 = middle * middle - dot_points(from, from) + BOUNDS * BOUNDS;
  const floatn half_chord = ROOT(greater(chord2, 0)), end = middle + half_chord;
  floatn t = greater(middle - half_chord, 1e-6f);
  intn going = t < end;
  for (int n = 0; n < MOST_STEPS && any_lane(going); ++n) {
    const floatn spare = probe(along(from, direction, t), fractal).distance - tolerance(t, angle);
    // Aiming just inside the tolerance lands all rays equally near, which leaves no contour lines.
    t = going ? t + greater(spare, -tolerance(t, angle)) + 0.3f * tolerance(t, angle) : t;
    going &= (spare > 0) & (t < end);
  }
  return t < end ? greater(t, 1e-6f) : 0;
}

// The slope of the distance, from the four corners of a tetrahedron.
Points normal_at(Points p, floatn reach, const Fractal* fractal) {
  Points slope = spread(0);
  for (int n = 0; n < 4; ++n) {
    const Points corner = spread((float3)(n == 0 || n == 3 ? 1 : -1, n & 1 ? 1 : -1, n & 2 ? 1 : -1));
    slope = along(slope, corner, OVER(probe(along(p, corner, reach), fractal).distance, reach));
  }
  return unit_points(slope);
}

// How much of the sun is in sight: a ray that only just clears the surface lies in the penumbra.
floatn sunshine(Points p, Points to_sun, floatn start, float end, intn going, const Fractal* fractal) {
  floatn t = start, light = 1;
  for (int n = 0; n < 64 && any_lane(going); ++n) {
    const Points at = along(p, to_sun, t);
    const floatn clearance = probe(at, fractal).distance;
    light = going ? lesser(light, OVER(24 * clearance, t)) : light;
    t += greater(clearance, 0.04f * t);
    going &= (light > 0.02f) & (t < end) & (dot_points(at, at) < BOUNDS * BOUNDS);
  }
  light = within(light, 0, 1);
  return light * light * (3 - 2 * light);
}

// How open a point is to the sky: the room found at growing distances, over the room that a plain would leave.
floatn openness(Points p, Points normal, float3 lean, floatn reach, const Fractal* fractal) {
  const Points direction = unit_points(along(normal, spread(lean), 0.7f));
  floatn open = 0;
  for (int n = 0; n < 5; ++n, reach *= 0.4f)
    open += within(OVER(1.7f * probe(along(p, direction, reach), fractal).distance, reach), 0, 1);
  return open * open / 25;
}

#define FRACTAL_ARGUMENTS int iterations, float twist, float box_scale, float3 julia_point, float julia_w
#define FRACTAL \
  { iterations, (float2)(cospi(twist / 180), sinpi(twist / 180)), box_scale, (float4)(julia_point, julia_w) }

// The angle that a pixel spans. An eye that has retreated makes up for it with a longer lens.
float lens_angle(float16 camera_inverse, int2 canvas, float retreat) {
  const float angle = pixel_angle(camera_inverse, canvas);
  return fmax(angle / (retreat * retreat * retreat), fmin(angle, radians(0.2f) / canvas.y));
}

// An eye inside the solid would see nothing, so it retreats to the bounds: `retreat` is by what factor.
kernel void find_focus(global float* focus, global float* retreat, float16 camera_inverse, int2 canvas,
                       FRACTAL_ARGUMENTS) {
  const Fractal fractal = FRACTAL;
  const Ray ray = camera_ray(camera_inverse, 0.5f * convert_float2(canvas), canvas);
  const floatn room = probe(spread(ray.origin), &fractal).distance;
  *retreat = *(const float*)&room < 1e-4f ? fmax(BOUNDS / length(ray.origin), 1) : 1;
  const float3 eye = *retreat * ray.origin;
  const floatn t = march(spread(eye), spread(ray.direction), lens_angle(camera_inverse, canvas, *retreat), &fractal);
  *focus = *(const float*)&t > 0 ? *(const float*)&t : length(eye);
}

// `depth` takes the distance from the eye to the surface at each pixel's centre, or 0 where there is none.
kernel void draw(global float4* screen, global float* depth, global const float* focus, global const float* retreat,
                 int2 resolution, int2 origin, int2 canvas, uint sample, float16 camera_inverse, FRACTAL_ARGUMENTS,
                 float3 outer, float3 inner, float2 sun, float shadows, float occlusion, float aperture) {
  const int2 first = PATCH * (int2)(get_global_id(0), get_global_id(1));
  if (first.x >= resolution.x || first.y >= resolution.y) return;
  const Fractal fractal = FRACTAL;

  // Multiples of the sample's number give other well-spread sequences. All are 0 for the first sample.
  const float2 in_pixel = sample_position(sample), in_lens = 2 * sample_position(7 * sample) - 1;
  const float3 scatter = 2 * (float3)(sample_position(3 * sample), sample_position(11 * sample).x) - 1;

  const Ray middle = camera_ray(camera_inverse, 0.5f * convert_float2(canvas), canvas);
  const float3 right = unit_vector(camera_inverse.s012), up = unit_vector(camera_inverse.s456);
  const float angle = lens_angle(camera_inverse, canvas, *retreat);
  // A close-up may lie wholly in a crevice. Its shade shrinks with the view, from 1, and a lamp at the eye comes on.
  const float scale = length(middle.origin) < 1.001f * BOUNDS ? fmin(2 * angle * canvas.y, 1) : 1;
  const float2 offset = in_pixel - 0.5f * convert_float2(canvas);
  const floatn x = (convert_floatn(origin.x + first.x + as_intn(LANE_INDEX) % PATCH) + offset.x) * angle;
  const floatn y = (convert_floatn(origin.y + first.y + as_intn(LANE_INDEX) / PATCH) + offset.y) * angle;
  const float3 shift = aperture * (in_lens.x * right + in_lens.y * up);
  const Points eye = spread(*retreat * middle.origin + *focus * shift);
  const Points direction =
      unit_points(along(along(spread(middle.direction - shift), spread(right), x), spread(up), -y));

  const floatn t = march(eye, direction, angle, &fractal);
  const floatn halo = OVER((floatn)1, 1 + 7 * (x * x + y * y));
  const Points backdrop =
      along(spread((float3)(0.002f, 0.003f, 0.006f)), spread((float3)(0.02f, 0.034f, 0.055f)), halo * halo);
  Points color = backdrop;

  if (any_lane(t > 0)) {
    const Points p = along(eye, direction, t);
    const floatn near = tolerance(t, angle);
    const Points normal = normal_at(p, 0.5f * near, &fractal);
    const float2 turn = sun / 180, level = (float2)(sinpi(turn.x), cospi(turn.x)) * cospi(turn.y);
    const Points to_sun = spread(unit_vector((float3)(level.x, sinpi(turn.y), level.y) + 0.04f * scatter));

    const floatn facing = greater(dot_points(normal, to_sun), 0);
    const float shadow_length = scale * mix(0.15f, 2 * BOUNDS, scale * scale);
    const floatn lit = 1 - shadows * (1 - sunshine(along(p, normal, 2 * near), to_sun, 4 * near, shadow_length,
                                                   (t > 0) & (facing > 0), &fractal));
    const floatn open = 1 - occlusion * (1 - openness(p, normal, scatter, scale * lesser(0.1f * t, 0.3f), &fractal));

    const Probe here = probe(p, &fractal);
    const floatn ridge = within(shape == BULB  ? 2.3f * here.closest - 1.25f
                                : shape == BOX ? 1.3f * here.closest
                                               : 2.2f * here.closest,
                                0, 1);
    const floatn vein = within(1 - 9 * ROOT(here.flattest), 0, 1);
    Points paint = along(spread(inner), spread(outer - inner), ridge * ridge * (3 - 2 * ridge));
    paint = along(paint, along(spread((float3)(0.85f, 0.8f, 0.7f)), paint, -1), 0.2f * vein * vein);

    // A warm sun, a cool sky, a dim bounce from below, and a sheen where the surface turns away.
    Points light = along(spread(0), spread((float3)(1.25f, 1.05f, 0.8f)), facing * lit * (0.4f + 0.6f * open));
    light = along(light, spread((float3)(0.16f, 0.24f, 0.36f)), open * (0.65f + 0.35f * normal.y));
    light = along(light, spread((float3)(0.1f, 0.05f, 0.03f)), open * (0.5f - 0.5f * normal.y));
    const floatn head_on = greater(-dot_points(normal, direction), 0);
    light = along(light, spread((float3)(0.7f, 0.65f, 0.6f)),
                  (1 - scale) * head_on * (0.25f + 0.75f * open) * (1 - facing * lit));
    floatn glint = greater(dot_points(normal, unit_points(along(to_sun, direction, -1))), 0);
    for (int n = 0; n < 6; ++n) glint *= glint;
    const floatn rim = within(1 + dot_points(normal, direction), 0, 1);
    Points shaded = {paint.x * light.x, paint.y * light.y, paint.z * light.z};
    shaded = along(shaded, spread((float3)(0.9f, 0.8f, 0.65f)), glint * lit * facing);
    shaded = along(shaded, spread((float3)(0.08f, 0.14f, 0.22f)), rim * rim * rim * open);
    color = (Points){t > 0 ? shaded.x : color.x, t > 0 ? shaded.y : color.y, t > 0 ? shaded.z : color.z};
  }

  for (int lane = 0; lane < PATCH * PATCH; ++lane) {
    const int2 pixel = first + (int2)(lane % PATCH, lane / PATCH);
    if (pixel.x >= resolution.x || pixel.y >= resolution.y) continue;
    const size_t i = (size_t)pixel.y * resolution.x + pixel.x;
    screen[i] =
        (float4)(((const float*)&color.x)[lane], ((const float*)&color.y)[lane], ((const float*)&color.z)[lane], 1);
    if (sample == 0) depth[i] = ((const float*)&t)[lane];
  }
}
