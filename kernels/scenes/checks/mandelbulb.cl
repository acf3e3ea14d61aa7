// The depth of `mandelbulb`'s bulb and box, one ray to a work-item, with the library's trigonometry and logarithm.

//@ param choice shape choices=bulb,box
//@ param int power = 8
//@ param float twist = 0
//@ param float box_scale = -1.8 range=-3..-1.2
//@ param int iterations = 7
//@ buffer float depth[width, height]
//@ view orbit distance=3.6

#define BOUNDS 1.6f

// z -> z^power + c in spherical coordinates, with y as the pole.
float distance_to_bulb(float3 c, int power, float twist, int iterations) {
  float3 z = c;
  float stretch = 1;
  for (int n = 0; n < iterations && length(z) < 4; ++n) {
    const float polar = power * atan2(length(z.xz), z.y) + radians(twist), around = power * atan2(z.x, z.z);
    stretch = power * pown(length(z), power - 1) * stretch + 1;
    z = pown(length(z), power) * (float3)(sin(polar) * sin(around), cos(polar), sin(polar) * cos(around)) + c;
  }
  const float r = length(z);
  return fmax((r * log(r) - 4 * M_LN2_F / r) / (2 * stretch), -0.01f);
}

// With a negative scale the set fits a cube of half-side 2, which is shown at 0.75.
float distance_to_box(float3 p, float scale, int iterations) {
  const float zoom = 2 / 0.75f;
  float3 z = zoom * p;
  float stretch = 1;
  for (int n = 0; n < iterations + 4; ++n) {
    z = 2 * clamp(z, -1.0f, 1.0f) - z;
    const float factor = scale / clamp(dot(z, z), 0.25f, 1.0f);
    z = factor * z + zoom * p;
    stretch = fabs(factor) * stretch + 1;
  }
  return (length(z) - 2) / (stretch * zoom);
}

kernel void march(global float* depth, int2 resolution, float16 camera_inverse, int shape, int power, float twist,
                  float box_scale, int iterations) {
  const int x = get_global_id(0), y = get_global_id(1);
  const float3 eye = camera_inverse.s89a / camera_inverse.sb;
  const float right = (2 * x + 1.0f) / resolution.x - 1, up = 1 - (2 * y + 1.0f) / resolution.y;
  // The far plane is at infinity, so a point on it is a direction.
  const float3 direction =
      normalize(right * camera_inverse.s012 + up * camera_inverse.s456 + camera_inverse.s89a + camera_inverse.scde);
  const float half_pixel = length(camera_inverse.s456) / resolution.y;

  const float nearest = -dot(eye, direction), miss = length(eye + nearest * direction);
  const float half_chord = miss < BOUNDS ? sqrt(BOUNDS * BOUNDS - miss * miss) : 0;
  float t = nearest - half_chord;
  for (int n = 0; n < 220 && t < nearest + half_chord; ++n) {
    const float3 p = eye + t * direction;
    const float room =
        shape == 0 ? distance_to_bulb(p, power, twist, iterations) : distance_to_box(p, box_scale, iterations);
    const float touching = half_pixel * t;
    t += fmax(room, 0) - 0.7f * touching;
    if (room <= touching) break;
  }
  depth[y * resolution.x + x] = t < nearest + half_chord ? t : 0;
}
