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
    "    const float3 miss = ((float)wavelength - (float3)(610, 545, 455)) / 42;\n"
    "    color += 0.27f * wave * wave * exp(-miss * miss);\n"
    "  }\n"
    "  colors[i] = convert_uchar4_sat_rte(255 * (float4)(powr(color, (float3)(0.9f)), 1));\n"
    "}\n";

// The thickness as a grey picture, with eight more bits of it in the fourth byte.
static inline void pour_film(cl_uchar4* pixels, int width, int height) {
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      float u = (x - width / 2.0f) * 5 / width, v = (y - height / 2.0f) * 5 / width;
      for (int i = 0; i < 6; ++i) {  // each is an eddy, which turns the film about its middle
        const float middle_u = 0.8f * i - 2, middle_v = i % 2 ? 0.1f * i : 0.1f * i - 0.8f;
        const float du = u - middle_u, dv = v - middle_v, spread = 1 + 3 * (du * du + dv * dv);
        const float turn = (i % 2 ? 7 : -6) / (spread * spread), cosine = cosf(turn), sine = sinf(turn);
        u = middle_u + du * cosine - dv * sine;
        v = middle_v + du * sine + dv * cosine;
      }
      const int level = (int)(65535 * (0.46f + 0.43f * tanhf(0.8f * v) + 0.012f * sinf(22 * v)));
      pixels[y * width + x] = (cl_uchar4){{level / 256, level / 256, level / 256, level % 256}};
    }
  }
}
