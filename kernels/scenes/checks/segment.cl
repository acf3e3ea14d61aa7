// `segment` on one work-item: a breadth-first flood, with the mean and the deviation in floats.

//@ param file picture
//@ param points seeds
//@ param int radius = 3
//@ param float multiplier = 2.5
//@ param int iterations = 4
//@ param int connectivity = 8
//@ buffer ushort grey[] from=photo(picture, seeds)
//@ buffer uchar mask[grey.width, grey.height]
//@ buffer int queue[len(grey)]
// The count, the sum and the sum of squares of the pixels that give the next bounds.
//@ buffer ulong4 sums[1]

//@ run measure_seeds(seed_count=len(seeds), w=grey.width, h=grey.height) over=1
//@ repeat iterations + 1
//@   run flood(seed_count=len(seeds), w=grey.width, h=grey.height) over=1
//@ end

ulong4 moments(ulong value) { return (ulong4)(1, value, value * value, 0); }

kernel void measure_seeds(global ulong4* sums, global const ushort* grey, global const int2* seeds, int seed_count,
                          int radius, int w, int h) {
  *sums = 0;
  for (int s = 0; s < seed_count; ++s) {
    for (int y = max(seeds[s].y - radius, 0); y <= min(seeds[s].y + radius, h - 1); ++y) {
      for (int x = max(seeds[s].x - radius, 0); x <= min(seeds[s].x + radius, w - 1); ++x) *sums += moments(grey[y * w + x]);
    }
  }
}

kernel void flood(global uchar* mask, global int* queue, global ulong4* sums, global const ushort* grey,
                  global const int2* seeds, int seed_count, float multiplier, int connectivity, uint iteration, int w, int h) {
  const ulong n = sums->x, spread = n * sums->z - sums->y * sums->y;
  if (n == 0 || (iteration > 0 && spread == 0)) return;
  const float mean = (float)sums->y / n, deviation = n > 1 ? sqrt((float)spread / (n * (n - 1))) : 0;
  float low = mean - multiplier * deviation, high = mean + multiplier * deviation;

  for (int i = 0; i < w * h; ++i) mask[i] = 0;
  int queued = 0;
  for (int s = 0; s < seed_count; ++s) {
    const int i = seeds[s].y * w + seeds[s].x;
    low = fmin(low, grey[i]), high = fmax(high, grey[i]);
    if (!mask[i]) mask[i] = 255, queue[queued++] = i;
  }
  *sums = 0;
  for (int next = 0; next < queued; ++next) {
    *sums += moments(grey[queue[next]]);
    for (int k = 0; k < 9; ++k) {
      const int x = queue[next] % w + k % 3 - 1, y = queue[next] / w + k / 3 - 1, i = y * w + x;
      if (x < 0 || x >= w || y < 0 || y >= h || (connectivity == 4 && k % 2 == 0)) continue;
      if (!mask[i] && grey[i] >= low && grey[i] <= high) mask[i] = 255, queue[queued++] = i;
    }
  }
}
