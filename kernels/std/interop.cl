// The kernels of `check --interop`. Each result depends on what OpenGL left, so a lost or late hand-over shows.

kernel void advance_words(global uint* words, uint count) {
  const uint i = get_global_id(0);
  if (i < count) words[i] = 3 * words[i] + i;
}

#ifdef KS_IMAGES
kernel void invert_pixels(read_only image2d_t from, write_only image2d_t to) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  if (at.x < get_image_width(to) && at.y < get_image_height(to)) write_imagef(to, at, 1 - read_imagef(from, at));
}
#endif
