// What filters over float4 buffers share. Past an edge, a picture repeats its last pixel.
#pragma once

// Where this work-item's pixel lies in a buffer.
size_t own_pixel(int columns) {
  return get_global_id(1) * columns + get_global_id(0);
}

// The same for the pixel dx to its right and dy below it.
size_t nearby_pixel(int dx, int dy, int columns, int rows) {
  const int x = (int)get_global_id(0) + dx, y = (int)get_global_id(1) + dy;
  return (size_t)clamp(y, 0, rows - 1) * columns + clamp(x, 0, columns - 1);
}

// Rec. 709.
float luma(float4 color) {
  return 0.2126f * color.x + 0.7152f * color.y + 0.0722f * color.z;
}
