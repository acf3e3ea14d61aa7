// Fits a picture into a screen of another size. At its own size, each pixel is itself.
#pragma once

// Picture pixels to a screen pixel.
float fitted_scale(int2 resolution, int2 size) {
  if (resolution.x == size.x && resolution.y == size.y) return 1;
  return fmax((float)size.x / resolution.x, (float)size.y / resolution.y);
}

// A shrunken picture is averaged over this many taps each way.
int fitted_taps(float scale) {
  return clamp((int)ceil(scale), 1, 4);
}

// The picture's pixel under one tap of a screen pixel. It may lie outside the picture.
int2 fitted_pixel(int2 pixel, int tap, float scale, int2 resolution, int2 size) {
  if (resolution.x == size.x && resolution.y == size.y) return pixel;
  const int taps = fitted_taps(scale);
  const float2 position = convert_float2(pixel) + ((float2)(tap % taps, tap / taps) + 0.5f) / taps;
  return convert_int2(floor((position - 0.5f * convert_float2(resolution)) * scale + 0.5f * convert_float2(size)));
}

bool lies_in_picture(int2 at, int2 size) {
  return at.x >= 0 && at.y >= 0 && at.x < size.x && at.y < size.y;
}
