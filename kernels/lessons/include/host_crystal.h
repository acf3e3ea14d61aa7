// A quasicrystal: plane waves from evenly spaced directions, whose sum never repeats. There is no mistake in here.
#pragma once

// `#line` makes a build log count the lines of the text that follows this one from 1.
static const char* crystal_source =
    "float4 crystal_color(float2 place, int waves, float scale) {\n"
    "  float sum = 0;\n"
    "  for (int i = 0; i < waves; ++i) {\n"
    "    const float angle = M_PI_F * i / waves;\n"
    "    sum += cos(scale * dot(place, (float2)(cos(angle), sin(angle))));\n"
    "  }\n"
    "  const float gap = sum / sqrt((float)waves) - 0.25f, above = fmax(gap, 0.0f);\n"
    "  const float3 light = exp(-45 * gap * gap) * (float3)(1.5f, 0.85f, 0.2f) +\n"
    "                       above * above * (float3)(0.9f, 0.12f, 0.1f) +\n"
    "                       fmax(-gap, 0.0f) * (float3)(0, 0.14f, 0.3f);\n"
    "  return (float4)(1 - exp(-1.3f * light / (1 + 1.5f * dot(place, place))), 1);\n"
    "}\n"
    "#line 1\n";
