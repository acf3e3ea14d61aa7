// Writes a pattern that OpenGL must read back before we trust a driver's sharing.

kernel void write_pattern(global uint* words, uint count) {
  const uint i = get_global_id(0);
  if (i < count) words[i] = 0x9E3779B9u * (i + 1);
}
