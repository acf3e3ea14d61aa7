// Life by the book, for `life` and `life-packed`. It starts from their cells.

//@ param file pattern
//@ param text rule = B3/S23
//@ param int side = 1
//@ param int steps = 1
//@ buffer uchar cells[] pingpong from=rle(pattern, rule, side)
//@ buffer uint fates[] from=rle(pattern, rule, side)
//@ repeat steps
//@   run advance(w=cells.width, h=cells.height)
//@ end

kernel void advance(global uchar* cells_next, global const uchar* cells, global const uint* fates, int w, int h) {
  const int x = get_global_id(0), y = get_global_id(1);
  int neighbours = 0;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      if (dx != 0 || dy != 0) neighbours += cells[(y + dy + h) % h * w + (x + dx + w) % w];
    }
  }
  const uint born = *fates, survives = *fates >> 9;
  cells_next[y * w + x] = (cells[y * w + x] ? survives : born) >> neighbours & 1;
}
