// Rings of colour that follow the pointer. Change anything and save: the picture follows at once.
//
// Each //@ line declares something, and kernels ask for it by name. docs/reference/scene-file.md lists the rest.

//@ param float rings = 6 range=1..40 log "How many rings fit in the picture's height"
//@ param color tint = #ff9a3c "The colour of the crests"

// One work-item runs for each pixel of `screen`.
kernel void draw(global float4* screen, int2 resolution, float time, float2 mouse, float rings, float3 tint) {
  const int x = get_global_id(0), y = get_global_id(1);

  const float radius = distance((float2)(x, y), mouse) / resolution.y;
  const float wave = 0.5f + 0.5f * cos(2 * M_PI_F * rings * radius - 3 * time);
  const float3 color = mix((float3)(0.02f, 0.04f, 0.12f), tint, wave * wave / (1 + 6 * radius * radius));

  screen[y * resolution.x + x] = (float4)(color, 1);
}
