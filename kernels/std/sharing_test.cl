// Writes a pattern that OpenGL must read back before we trust a driver's sharing.

uint pattern(uint i) {
  return 0x9E3779B9u * (i + 1);
}

kernel void write_pattern(global uint* words, uint count) {
  const uint i = get_global_id(0);
  if (i < count) words[i] = pattern(i);
}

kernel void paint_pattern(write_only image2d_t texture, uint count) {
  const uint i = get_global_id(0), width = get_image_width(texture);
  if (i < count) write_imagef(texture, (int2)(i % width, i / width), convert_float4(as_uchar4(pattern(i))) / 255);
}
