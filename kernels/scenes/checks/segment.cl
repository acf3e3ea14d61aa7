// `segment` on one work-item: a breadth-first flood, with the mean and the deviation in floats.
// The flood goes 4,096 pixels to a launch, because llvmpipe cuts longer loops short.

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
//@ buffer float2 bounds[1]
// The next place in the queue to visit, and its end.
//@ buffer int2 places[1]
//@ buffer int more[1]

//@ run measure_seeds(seed_count=len(seeds), w=grey.width, h=grey.height) over=1
//@ repeat iterations + 1
//@   run clear_mask over=len(grey)
//@   run plant_seeds(seed_count=len(seeds), w=grey.width) over=1
//@   repeat len(grey) / 4096 + 1 while=more
//@     run flood(pixels=4096, w=grey.width, h=grey.height) over=1
//@   end
//@ end

ulong4 moments(ulong value) {
  return (ulong4)(1, value, value * value, 0);
}

kernel void measure_seeds(global ulong4* sums, global const ushort* grey, global const int2* seeds, int seed_count,
                          int radius, int w, int h) {
  *sums = 0;
  for (int s = 0; s < seed_count; ++s) {
    for (int y = max(seeds[s].y - radius, 0); y <= min(seeds[s].y + radius, h - 1); ++y) {
      for (int x = max(seeds[s].x - radius, 0); x <= min(seeds[s].x + radius, w - 1); ++x)
        *sums += moments(grey[y * w + x]);
    }
  }
}

ulong spread_of(ulong4 sums) {
  return sums.x * sums.z - sums.y * sums.y;
}

bool is_settled(ulong4 sums, uint iteration) {
  return sums.x == 0 || (iteration > 0 && spread_of(sums) == 0);
}

kernel void clear_mask(global uchar* mask, global const ulong4* sums, uint iteration) {
  if (!is_settled(*sums, iteration)) mask[get_global_id(0)] = 0;
}

kernel void plant_seeds(global uchar* mask, global int* queue, global int2* places, global float2* bounds,
                        global ulong4* sums, global const ushort* grey, global const int2* seeds, int seed_count,
                        float multiplier, uint iteration, int w) {
  if (is_settled(*sums, iteration)) return;
  const ulong n = sums->x;
  const float mean = (float)sums->y / n, deviation = n > 1 ? sqrt((float)spread_of(*sums) / (n * (n - 1))) : 0;
  float low = mean - multiplier * deviation, high = mean + multiplier * deviation;
  int queued = 0;
  for (int s = 0; s < seed_count; ++s) {
    const int i = seeds[s].y * w + seeds[s].x;
    low = fmin(low, grey[i]), high = fmax(high, grey[i]);
    if (!mask[i]) mask[i] = 255, queue[queued++] = i;
  }
  *bounds = (float2)(low, high);
  *places = (int2)(0, queued);
  *sums = 0;
}

kernel void flood(global uchar* mask, global int* queue, global int2* places, global ulong4* sums, global int* more,
                  global const float2* bounds, global const ushort* grey, int connectivity, int pixels, int w, int h) {
  int next = places->x, queued = places->y;
  for (const int last = next + pixels; next < min(queued, last); ++next) {
    *sums += moments(grey[queue[next]]);
    for (int k = 0; k < 9; ++k) {
      const int x = queue[next] % w + k % 3 - 1, y = queue[next] / w + k / 3 - 1, i = y * w + x;
      if (x < 0 || x >= w || y < 0 || y >= h || (connectivity == 4 && k % 2 == 0)) continue;
      if (!mask[i] && grey[i] >= bounds->x && grey[i] <= bounds->y) mask[i] = 255, queue[queued++] = i;
    }
  }
  *places = (int2)(next, queued);
  *more = next < queued;
}
