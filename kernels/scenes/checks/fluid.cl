// `fluid` with every particle looking at every other: no grid, sort or lists. It starts from the scene's particles.
// The scene reorders them, so what is compared is how full of liquid and foam each spot is. The tank stays level.

//@ param int count = 1
//@ param int steps = 4
//@ param float gravity = 9.81
//@ param float viscosity = 0
//@ param float cohesion = 0
//@ buffer float4 pos[count] pingpong
//@ buffer float4 vel[count] pingpong
//@ buffer float spacing[1]
//@ buffer float2 fullness[4 * count + 8192]
//@ repeat steps
//@   run measure_density
//@   run move
//@ end
//@ run measure_fullness

#define LOW ((float3)(-1, -0.55f, -0.5f))
#define HIGH ((float3)(1, 0.75f, 0.5f))
#define REACH 1.9f        // in spacings
#define SOUND_SPEED 0.8f  // in spacings a step
#define WENDLAND (21 / (2 * M_PI_F * REACH * REACH * REACH) / 1.04f)

float squared(float3 v) {
  return v.x * v.x + v.y * v.y + v.z * v.z;
}

// Along each axis, from 1 at a wall to 0 a spacing away.
float3 nearness_to_walls(float3 p, float d) {
  return fmax(1 - fmin(p - LOW, HIGH - p) / d, 0);
}

float pressure_at(float density, float cohesion) {
  return SOUND_SPEED * SOUND_SPEED * fmax(density - 1, -0.0025f * cohesion);
}

kernel void measure_density(global float4* pos_next, global const float4* pos, global const float* spacing, int count) {
  const float3 p = pos[get_global_id(0)].xyz, wall = nearness_to_walls(p, *spacing);
  const float reach = REACH * *spacing;
  float density = dot(wall, wall * wall);
  for (int j = 0; j < count; ++j) {
    if (squared(p - pos[j].xyz) >= reach * reach) continue;
    const float q = distance(p, pos[j].xyz) / reach;
    density += WENDLAND * pown(1 - q, 4) * (1 + 4 * q);
  }
  pos_next[get_global_id(0)] = (float4)(p, density);
}

kernel void move(global float4* pos_next, global float4* vel_next, global const float4* pos, global const float4* vel,
                 global const float* spacing, int count, int steps, float gravity, float viscosity, float cohesion) {
  const int i = get_global_id(0);
  const float3 p = pos[i].xyz, v = vel[i].xyz, wall = nearness_to_walls(p, *spacing);
  const float h = 1.0f / (60 * steps), unit_speed = *spacing / h, reach = REACH * *spacing;
  // The tank is large enough that a liquid 0.4 deep is squeezed by 1.2% at most.
  const float metres = fmax(2.5f, 9.81f * 0.4f / (2 * 0.012f * pown(SOUND_SPEED * unit_speed, 2)));
  const float pressure = pressure_at(pos[i].w, cohesion);

  float3 push = 3 * fmax(pressure, 0) * wall * wall * sign((LOW + HIGH) / 2 - p);
  float churn = 0;
  for (int j = 0; j < count; ++j) {
    if (squared(p - pos[j].xyz) >= reach * reach) continue;
    const float3 apart = (p - pos[j].xyz) / reach, slip = (v - vel[j].xyz) / unit_speed;
    const float weight = pown(1 - length(apart), 3), closing = fmax(-dot(slip, apart), 0);
    const float repulsion = pressure + pressure_at(pos[j].w, cohesion) + 0.25f * closing;
    push += 20 * WENDLAND / REACH * weight * (repulsion * apart - (0.016f + 0.11f * viscosity) * slip);
    churn += weight * closing * unit_speed;
  }

  float3 velocity = v + unit_speed * push - (float3)(0, h * gravity / metres, 0);
  if (squared(wall) > 0) velocity *= 0.997f - 0.15f * viscosity;
  if (length(velocity) > 0.6f * unit_speed) velocity *= 0.6f * unit_speed / length(velocity);
  const float3 wanted = p + h * velocity, allowed = clamp(wanted, LOW, HIGH);
  const float whipped = fmax(churn / sqrt(9.81f / metres * *spacing) - 0.05f, 0), foam = vel[i].w;
  pos_next[i] = (float4)(allowed, pos[i].w);
  vel_next[i] =
      (float4)(allowed == wanted ? velocity : 0, fmin(foam + h * (25 * whipped * (1 - foam) - 1.2f * foam), 1));
}

// The nodes of a grid about a spacing apart, from wall to wall.
kernel void measure_fullness(global float2* fullness, global const float4* pos, global const float4* vel,
                             global const float* spacing, int count) {
  const int i = get_global_id(0);
  const int3 gaps = convert_int3((HIGH - LOW) / *spacing + 1e-3f);
  const int3 node = (int3)(i % (gaps.x + 1), i / (gaps.x + 1) % (gaps.y + 1), i / (gaps.x + 1) / (gaps.y + 1));
  if (node.z > gaps.z) return;
  const float3 p = mix(LOW, HIGH, convert_float3(node) / convert_float3(gaps));
  float2 sum = 0;
  for (int j = 0; j < count; ++j) {
    const float near = 1 - squared((p - pos[j].xyz) / (REACH * *spacing));
    if (near > 0) sum += near * near * near / pos[j].w * (float2)(1, vel[j].w);
  }
  // Each wall that the node lies on hides half of its surroundings.
  const int walls = (node.x % gaps.x == 0) + (node.y % gaps.y == 0) + (node.z % gaps.z == 0);
  fullness[i] = sum * (1 << walls) * 315 / (64 * M_PI_F * REACH * REACH * REACH);
}
