// Ways to make and mix colours. Light adds up in linear values, which `tonemap=filmic` expects in `screen`;
// colour pickers and `tonemap=clamp` use sRGB.
#pragma once

float3 srgb_to_linear(float3 c) {
  return c <= 0.04045f ? c / 12.92f : pow((c + 0.055f) / 1.055f, (float3)2.4f);
}

float3 linear_to_srgb(float3 c) {
  return c <= 0.0031308f ? c * 12.92f : 1.055f * pow(c, (float3)(1 / 2.4f)) - 0.055f;
}

// `hue` is in turns: 0 is red, 1/3 green and 2/3 blue.
float3 hsv_to_rgb(float hue, float saturation, float value) {
  const float3 turns = hue + (float3)(0, 2, 1) / 3;
  const float3 pure = clamp(fabs(6 * (turns - floor(turns)) - 3) - 1, 0.0f, 1.0f);
  return value * mix((float3)1, pure, saturation);
}

// Each channel is a wave about `middle`, which repeats as t goes up by 1. Try 0.5, 0.5 and (0, 0.1, 0.2).
float3 cosine_palette(float t, float3 middle, float3 swing, float3 phase) {
  return middle + swing * cos(2 * M_PI_F * (t + phase));
}

// Björn Ottosson's Oklab, in which equal steps look equal. Mix two colours there, and no grey lies between.
float3 linear_to_oklab(float3 c) {
  const float3 cones = cbrt((float3)(dot(c, (float3)(0.4122215f, 0.5363325f, 0.0514460f)),
                                     dot(c, (float3)(0.2119035f, 0.6806995f, 0.1073970f)),
                                     dot(c, (float3)(0.0883025f, 0.2817188f, 0.6299787f))));
  return (float3)(dot(cones, (float3)(0.2104543f, 0.7936178f, -0.0040720f)),
                  dot(cones, (float3)(1.9779985f, -2.4285922f, 0.4505937f)),
                  dot(cones, (float3)(0.0259040f, 0.7827718f, -0.8086758f)));
}

float3 oklab_to_linear(float3 lab) {
  const float3 roots = lab.x + lab.y * (float3)(0.3963378f, -0.1055613f, -0.0894842f) +
                       lab.z * (float3)(0.2158038f, -0.0638542f, -1.2914855f);
  const float3 cones = roots * roots * roots;
  return (float3)(dot(cones, (float3)(4.0767417f, -3.3077116f, 0.2309699f)),
                  dot(cones, (float3)(-1.2684380f, 2.6097574f, -0.3413194f)),
                  dot(cones, (float3)(-0.0041961f, -0.7034186f, 1.7076147f)));
}
