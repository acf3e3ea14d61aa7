// Summaries of a buffer for the inspector, so that only a few numbers have to cross to the host.
// KS_SCALAR is the type of one lane. Number i of those inspected is values[first + i * stride].

#ifdef KS_FP64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define BINS 64

// A CPU core reads a run of numbers; neighbours on a GPU read neighbouring ones.
#ifdef KS_CPU
#define FOR_MY_SHARE(i) \
  for (ulong i = count * get_global_id(0) / shares; i < count * (get_global_id(0) + 1) / shares; ++i)
#else
#define FOR_MY_SHARE(i) for (ulong i = get_global_id(0); i < count; i += shares)
#endif

bool is_nan(KS_SCALAR value) {
  return value != value;
}
bool is_finite(KS_SCALAR value) {
  return value - value == 0;
}

// For each share: its least and greatest finite number, and how many numbers were finite and NaN.
kernel void survey(global KS_SCALAR* extremes, global ulong* tallies, global const KS_SCALAR* values, uint first,
                   uint stride, ulong count, uint shares) {
  const size_t share = get_global_id(0);
  if (share >= shares) return;
  KS_SCALAR least = 0, greatest = 0;
  ulong finite = 0, nans = 0;
  FOR_MY_SHARE(i) {
    const KS_SCALAR value = values[first + i * stride];
    nans += is_nan(value);
    if (!is_finite(value)) continue;
    if (finite == 0 || value < least) least = value;
    if (finite == 0 || value > greatest) greatest = value;
    ++finite;
  }
  extremes[2 * share] = least;
  extremes[2 * share + 1] = greatest;
  tallies[2 * share] = finite;
  tallies[2 * share + 1] = nans;
}

// Folds every share into the first.
kernel void combine(global KS_SCALAR* extremes, global ulong* tallies, uint shares) {
  if (get_global_id(0) > 0) return;
  for (uint i = 2; i < 2 * shares; i += 2) {
    if (tallies[i] > 0 && (tallies[0] == 0 || extremes[i] < extremes[0])) extremes[0] = extremes[i];
    if (tallies[i] > 0 && (tallies[0] == 0 || extremes[i + 1] > extremes[1])) extremes[1] = extremes[i + 1];
    tallies[0] += tallies[i];
    tallies[1] += tallies[i + 1];
  }
}

kernel void histogram(global uint* bins, global const KS_SCALAR* extremes, global const KS_SCALAR* values, uint first,
                      uint stride, ulong count, uint shares) {
  if (get_global_id(0) >= shares) return;
  // Halved, so that the widest range of floats does not overflow.
  const float low = 0.5f * extremes[0], span = 0.5f * extremes[1] - low;
  uint mine[BINS] = {0};
  FOR_MY_SHARE(i) {
    const KS_SCALAR value = values[first + i * stride];
    const float place = (float)(0.5f * value - low) / span * BINS;
    if (is_finite(value)) ++mine[place >= BINS ? BINS - 1 : place > 0 ? (int)place : 0];
  }
  for (int bin = 0; bin < BINS; ++bin) {
    if (mine[bin] > 0) atomic_add(bins + bin, mine[bin]);
  }
}

// Every `skip`th element of every `skip`th row.
kernel void thin_out(global KS_SCALAR* thin, int2 thin_size, global const KS_SCALAR* values, ulong elements,
                     ulong width, uint lanes, uint skip) {
  const size_t x = get_global_id(0), y = get_global_id(1);
  if (x >= thin_size.x || y >= thin_size.y) return;
  const ulong element = (y * width + x) * skip;
  for (uint lane = 0; lane < lanes; ++lane) {
    thin[(y * thin_size.x + x) * lanes + lane] = element < elements ? values[element * lanes + lane] : 0;
  }
}
