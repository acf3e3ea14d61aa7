// One pass of a fast Fourier transform in Stockham's form, which needs no reordering. A stage of radix r
// merges r transforms of length `span` into one of r * span. A pass does many stages in local memory, so
// that it is itself one large stage, of radix `points`; most lengths need a single pass.
//
// The `count` small transforms of a pass are numbered so that neighbours lie side by side in memory. Each
// reads its points `in_stride` apart and writes them `out_stride` apart. Real and imaginary parts are
// multiplied by `in_scale` and `out_scale`: conjugating on both sides gives the inverse transform.

#include "real.h"

#ifdef KS_CPU
typedef real8 part;
#else
typedef real part;
#endif

#include "butterflies.h"

#define FINE_TURNS 1024

// Where the first point of transform t lies.
INLINED uint first_point(uint t, uint stride, uint points) {
  return t / stride * stride * points + t % stride;
}

// exp(-2 pi i j / n), as the product of entries from two short tables.
INLINED real2 turn_of(global const real2* turns, uint j) {
  const real2 a = turns[j % FINE_TURNS], b = turns[FINE_TURNS + j / FINE_TURNS];
  return (real2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

#ifdef KS_CPU

// roots[j * span + k] is exp(-2 pi i j k / (radix * span)), for every stage of the pass.
INLINED void stage(local const Complex* restrict from, local Complex* restrict to, global const real2* roots,
                   size_t points, size_t span, int radix) {
  const size_t butterflies = points / radix;
  for (size_t block = 0; block < butterflies; block += span) {
    for (size_t k = 0; k < span; ++k) {
      Complex v[16];
#pragma unroll
      for (int j = 0; j < 8; ++j) {
        if (j < radix) v[j] = from[block + k + j * butterflies];
        if (j < radix && j > 0) v[j] = turned(v[j], roots[j * span + k]);
      }
      dft(v, radix);
#pragma unroll
      for (int j = 0; j < 8; ++j) {
        if (j < radix) to[block * radix + k + j * span] = v[j];
      }
    }
  }
}

#define EACH_LANE(term) term(0), term(1), term(2), term(3), term(4), term(5), term(6), term(7)

// A work-item does eight transforms, one in each lane of its vectors. `radices` has a stage in each byte.
kernel void transform(global const real2* in, global real2* out, global const real2* restrict roots,
                      global const real2* restrict turns, uint count, uint in_stride, uint out_stride, uint inner,
                      real2 in_scale, real2 out_scale, uint points, ulong radices, local real16* scratch) {
  size_t reads[8], writes[8];
  uint turn_steps[8];
  for (uint lane = 0; lane < 8; ++lane) {
    const uint t = min((uint)get_global_id(0) * 8 + lane, count - 1);  // past the end, the last one again
    reads[lane] = first_point(t, in_stride, points);
    writes[lane] = first_point(t, out_stride, points);
    turn_steps[lane] = t % out_stride / inner * (in_stride / out_stride);
  }

  local Complex* const copies = (local Complex*)scratch;  // two, which the stages alternate between
  local Complex* from = copies;
  for (size_t p = 0; p < points; ++p) {
#define POINT(lane) in[reads[lane] + p * in_stride]
    const real16 pairs = (real16)(EACH_LANE(POINT));
    from[p] = (Complex){pairs.even * in_scale.x, pairs.odd * in_scale.y};
  }
  if (out_stride > inner) {  // not the first pass
    for (uint p = 1; p < points; ++p) {
#define TURN(lane) turn_of(turns, turn_steps[lane] * p)
      const real16 pairs = (real16)(EACH_LANE(TURN));
      from[p] = times(from[p], (Complex){pairs.even, pairs.odd});
    }
  }

  for (size_t span = 1; radices != 0; span *= radices & 255, radices >>= 8) {
    const int radix = radices & 255;
    local Complex* to = from == copies ? copies + points : copies;
    if (radix == 2) stage(from, to, roots, points, span, 2);
    if (radix == 3) stage(from, to, roots, points, span, 3);
    if (radix == 4) stage(from, to, roots, points, span, 4);
    if (radix == 5) stage(from, to, roots, points, span, 5);
    if (radix == 7) stage(from, to, roots, points, span, 7);
    if (radix == 8) stage(from, to, roots, points, span, 8);
    from = to;
  }

  for (size_t p = 0; p < points; ++p) {
    const real8 re = from[p].re * out_scale.x, im = from[p].im * out_scale.y;
#define STORE(lane) out[writes[lane] + p * out_stride] = (real2)(re.s##lane, im.s##lane)
    EACH_LANE(STORE);
  }
}

#else

// A work-group does KS_LANES transforms of KS_POINTS, with KS_WORKERS work-items on each. Neighbouring
// work-items must touch neighbouring memory: along one transform if KS_ALONG, and else across the lanes.
#define PADDED(p) ((p) + (p) / 16)  // a stride of 16 would hit the same bank every time
#ifdef KS_ALONG
#define LANE (get_local_id(0) / KS_WORKERS)
#define WORKER (get_local_id(0) % KS_WORKERS)
#define SLOT(lane, p) ((lane)*PADDED(KS_POINTS) + PADDED(p))
#else
#define LANE (get_local_id(0) % KS_LANES)
#define WORKER (get_local_id(0) / KS_LANES)
#define SLOT(lane, p) (PADDED(p) * KS_LANES + (lane))
#endif

typedef struct {
  global const real2 *in, *roots, *turns;
  global real2* out;
  uint in_stride, out_stride, turn_step, lane, worker;
  real2 in_scale, out_scale;
  bool exists;
} Transform;

// Butterflies live in registers. The first stage reads global memory and the last writes it; between stages
// the points change hands through `shared`. roots[j * span + k] is exp(-2 pi i j k / (radix * span)).
INLINED void stage(const Transform t, local real2* shared, uint span, uint radix) {
  const uint butterflies = KS_POINTS / radix;
  const bool is_first = span == 1, is_last = span == butterflies, all_busy = butterflies % KS_WORKERS == 0;
  Complex v[KS_TURNS][16];
#pragma unroll
  for (uint turn = 0; turn < KS_TURNS; ++turn) {
    const uint b = t.worker + turn * KS_WORKERS;
    if (turn * KS_WORKERS >= butterflies || (!all_busy && b >= butterflies)) continue;
#pragma unroll
    for (uint j = 0; j < 16; ++j) {
      if (j >= radix) continue;
      const uint p = b + j * butterflies;
      const real2 point = is_first ? t.in[p * t.in_stride] * t.in_scale : shared[SLOT(t.lane, p)];
      v[turn][j] = (Complex){point.x, point.y};
#ifdef KS_LATER_PASS
      if (is_first) v[turn][j] = turned(v[turn][j], turn_of(t.turns, t.turn_step * p));
#endif
      if (!is_first && j > 0) v[turn][j] = turned(v[turn][j], t.roots[j * span + b % span]);
    }
    dft(v[turn], radix);
  }
  if (!is_first && !is_last) barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (uint turn = 0; turn < KS_TURNS; ++turn) {
    const uint b = t.worker + turn * KS_WORKERS;
    if (turn * KS_WORKERS >= butterflies || (!all_busy && b >= butterflies)) continue;
#pragma unroll
    for (uint j = 0; j < 16; ++j) {
      if (j >= radix) continue;
      const uint p = b / span * span * radix + b % span + j * span;
      const real2 point = (real2)(v[turn][j].re, v[turn][j].im);
      if (!is_last) shared[SLOT(t.lane, p)] = point;
      if (is_last && t.exists) t.out[p * t.out_stride] = point * t.out_scale;
    }
  }
  // The global fence lets `out` be `in`. Flags that are not a constant abort the SPIR-V translator of LLVM 15.
  if (!is_last && is_first) barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (!is_last && !is_first) barrier(CLK_LOCAL_MEM_FENCE);
}

kernel __attribute__((reqd_work_group_size(KS_LANES * KS_WORKERS, 1, 1))) void transform(
    global const real2* in, global real2* out, global const real2* restrict roots, global const real2* restrict turns,
    uint count, uint in_stride, uint out_stride, uint inner, real2 in_scale, real2 out_scale) {
  local real2 shared[KS_LANES * PADDED(KS_POINTS)];
#ifdef KS_ALONG
  in_stride = out_stride = 1;  // so that the compiler knows
#endif
  // A lane past the end still has to reach the barriers, so it works on a table that nobody writes.
  const uint index = get_group_id(0) * KS_LANES + LANE;
  const bool exists = index < count;
  const Transform t = {.in = exists ? in + first_point(index, in_stride, KS_POINTS) : roots,
                       .out = out + first_point(index, out_stride, KS_POINTS),
                       .roots = roots,
                       .turns = turns,
                       .in_stride = exists ? in_stride : 1,
                       .out_stride = out_stride,
                       .turn_step = index % out_stride / inner * (in_stride / out_stride),
                       .lane = LANE,
                       .worker = WORKER,
                       .in_scale = in_scale,
                       .out_scale = out_scale,
                       .exists = exists};
#define STAGE(span, radix) stage(t, shared, span, radix);
  KS_STAGES
}

#endif
