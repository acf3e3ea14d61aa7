// The lines of an electric field, between charges that lie on a sunflower's spiral.
#pragma once

#include <CL/cl.h>
#include <math.h>

// A field line is where the sum of the angles to the charges is constant. That sum changes as fast as the field is
// strong, which tells how many pixels away the nearest line is.
static const char* field_source =
    "kernel void field(global uchar4* pixels, global const float4* charges, int count,\n"
    "                  int width, int height, float zoom) {\n"
    "  const int x = get_global_id(0), y = get_global_id(1);\n"
    "  if (x >= width || y >= height) return;\n"
    "  const float pixel = 2 / (height * zoom);\n"
    "  const float2 here = ((float2)(x, y) + 0.5f - (float2)(width, height) / 2) * pixel;\n"
    "  float potential = 0, angle = 0, glow = 0;\n"
    "  float2 force = 0;\n"
    "  for (int i = 0; i < count; ++i) {\n"
    "    const float2 away = here - charges[i].xy;\n"
    "    const float square = dot(away, away) + 1e-5f;\n"
    "    potential -= charges[i].z * log(square) / 2;\n"
    "    angle += charges[i].z * atan2(away.y, away.x);\n"
    "    force += charges[i].z * away / square;\n"
    "    glow += 0.002f / square;\n"
    "  }\n"
    "  const float strength = length(force);\n"
    "  const float gap = sin(12 * angle) / (12 * strength * pixel + 1e-4f);\n"
    "  const float line = exp(-1.5f * gap * gap) * strength / (strength + 5);\n"
    "  const float3 hue = mix((float3)(0.05f, 0.45f, 1.6f), (float3)(1.8f, 0.4f, 0.08f),\n"
    "                         0.5f + 0.5f * tanh(1.5f * potential));\n"
    "  const float3 color = powr(1 - exp(-hue * (0.012f * strength + 1.6f * line + glow)), (float3)(0.7f));\n"
    "  pixels[y * width + x] = convert_uchar4_sat_rte(255 * (float4)(color, 1));\n"
    "}\n";

// Each is x, y, a charge of 1 or -1, and nothing.
static inline void place_charges(cl_float4* charges, int count) {
  for (int i = 0; i < count; ++i) {
    const float radius = sqrtf((i + 0.5f) / count);
    charges[i] = (cl_float4){{1.5f * radius * cosf(2.4f * i), 0.8f * radius * sinf(2.4f * i), i % 2 ? -1 : 1, 0}};
  }
}
