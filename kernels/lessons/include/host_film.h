// A soap film. Light that bounces off its front meets light that bounces off its back, and the film's thickness decides
// which wavelengths cancel.
#pragma once

#include <CL/cl.h>
#include <math.h>

// `depth` is the thickness of a white pixel, in nanometres.
static const char* film_source =
    "kernel void shine(global const uchar4* film, global uchar4* colors, float depth) {\n"
    "  const int i = get_global_id(0);\n"
    "  const float thickness = depth * (256 * film[i].x + film[i].w) / 65535;\n"
    "  float3 color = 0;\n"
    "  for (int wavelength = 400; wavelength <= 700; wavelength += 20) {\n"
    "    const float wave = sin(2 * M_PI_F * 1.33f * thickness / wavelength);\n"
    "    const float3 miss = ((float)wavelength - (float3)(610, 545, 455)) / 30;\n"
    "    color += 0.37f * wave * wave * exp(-miss * miss);\n"
    "  }\n"
    "  colors[i] = convert_uchar4_sat_rte(255 * (float4)(powr(color, (float3)(1.2f)), 1));\n"
    "}\n";

// The thickness as a grey picture, with eight more bits of it in the fourth byte.
static inline void pour_film(cl_uchar4* pixels, int width, int height) {
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      float u = (x - width / 2.0f) * 5 / width, v = (y - height / 2.0f) * 5 / width;
      for (int i = 1; i <= 5; ++i) {
        u += 0.7f / i * sinf(1.3f * i * v + 2 * i);
        v += 0.6f / i * cosf(1.1f * i * u + i);
      }
      const int level = (int)(65535 * (0.5f + 0.3f * sinf(0.9f * v) + 0.18f * sinf(0.7f * u)));
      pixels[y * width + x] = (cl_uchar4){{level / 256, level / 256, level / 256, level % 256}};
    }
  }
}
