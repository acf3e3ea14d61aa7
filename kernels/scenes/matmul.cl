// Three matrix products race each other, and the device's measured peak.
// All three do the same arithmetic; they differ in how often they fetch each number. Edit `naive` or `tiled`
// and watch its bar. The third, std.matmul, keeps a whole block of the result in registers.

//@ param int side = 2048 cpu=192 fit=64 range=1..8192 log label="Matrix size" "Rows and columns of each matrix"
//@ param int TILE = 16 cpu=4 choices=4,8,16,32 define label="Tile size" "The side of the tiled kernel's work-group, if the device allows it"
//@ buffer float a[side, side]
//@ buffer float b[side, side]
//@ buffer float c_naive[side, side]
//@ buffer float c_tiled[side, side]
//@ buffer float c_blocked[side, side]
//@ buffer float peak[1]
//@ buffer ulong clock[4]
//@ buffer float seconds[3]
//@ buffer int wrong[3] clear=frame

//@ setup fill
//@ setup forget_times
// A first launch may compile, so each runner warms up.
//@ setup naive(c=c_naive) cost=side
//@ setup tiled(c=c_tiled) cost=side
//@ setup std.matmul(a=a, b=b, result=c_blocked)
//@ setup std.peak(result=peak)

//@ run std.clock(result=clock, at=0)
//@ run naive(c=c_naive) cost=side rate="naive FLOP",2*side*side*side
//@ run std.clock(result=clock, at=1)
//@ run tiled(c=c_tiled) cost=side rate="tiled FLOP",2*side*side*side
//@ run std.clock(result=clock, at=2)
//@ run std.matmul(a=a, b=b, result=c_blocked) rate="register-blocked FLOP",2*side*side*side
//@ run std.clock(result=clock, at=3)
//@ run note_times
//@ run compare over=side,side
//@ run draw
//@ show screen fit

//@ explain side=32 TILE=16
//@ check with side=131
//@ check with side=13 resolution=37x21 sanitize
//@ check c_tiled against=c_naive
//@ check c_blocked against=c_naive
//@ check screen,clock,seconds,peak varies

#include "matmul/scoreboard.h"

// A work-item fetches a whole row and a whole column for one result: two loads for each multiply-add.
kernel void naive(global const float* a, global const float* b, global float* c, int side) {
  const int column = get_global_id(0), row = get_global_id(1);
  float sum = 0;
  for (int k = 0; k < side; ++k) sum += a[row * side + k] * b[k * side + column];
  c[row * side + column] = sum;
}

#if TILE * TILE > KS_MAX_GROUP
#undef TILE
#define TILE (KS_MAX_GROUP >= 256 ? 16 : KS_MAX_GROUP >= 64 ? 8 : KS_MAX_GROUP >= 16 ? 4 : 1)
#endif

// A work-group stages a tile of each matrix in local memory, so a number is fetched once for TILE uses.
kernel __attribute__((reqd_work_group_size(TILE, TILE, 1))) void tiled(global const float* a, global const float* b,
                                                                       global float* c, int side) {
  local float a_tile[TILE][TILE], b_tile[TILE][TILE];
  const int x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
  float sum = 0;
  for (int start = 0; start < side; start += TILE) {
    a_tile[y][x] = row < side && start + x < side ? a[row * side + start + x] : 0;
    b_tile[y][x] = column < side && start + y < side ? b[(start + y) * side + column] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int k = 0; k < TILE; ++k) sum += a_tile[y][k] * b_tile[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (row < side && column < side) c[row * side + column] = sum;
}

// Matrices whose product is worth looking at. Plane waves from all directions add up to rings, and
// cos(u + v) = cos u cos v - sin u sin v splits each wave into two columns of a and two rows of b.
kernel void fill(global float* a, global float* b, int side) {
  const int k = get_global_id(0), i = get_global_id(1), wave = k / 2;
  const float angle = 2 * M_PI_F * wave / side, turn = 2 * M_PI_F * (wave % 3) / 3;
  const float2 source = 0.5f + 0.22f * (float2)(sin(turn), -cos(turn));
  const float2 phase = 42 * (float2)(cos(angle), sin(angle)) * ((i + 0.5f) / side - source);
  a[i * side + k] = (k % 2 ? -sin(phase.y) : cos(phase.y)) * 6 / side;
  b[k * side + i] = k % 2 ? sin(phase.x) : cos(phase.x);
}

kernel void forget_times(global float* seconds, int side) {
  seconds[get_global_id(0)] = 0;
}

// Averaged over the last twenty frames or so, or the figures would flicker.
kernel void note_times(global const ulong* clock, global float* seconds) {
  const int runner = get_global_id(0);
  const float latest = 1e-9f * (clock[runner + 1] - clock[runner]);
  seconds[runner] = seconds[runner] == 0 ? latest : mix(seconds[runner], latest, 0.05f);
}

// A fast wrong answer wins nothing. Written so that NaN counts as wrong.
kernel void compare(global const float* c_naive, global const float* c_tiled, global const float* c_blocked,
                    global int* wrong, int side) {
  const int i = get_global_id(1) * side + get_global_id(0);
  if (!(fabs(c_naive[i] - c_blocked[i]) < 1e-3f)) wrong[0] = 1;
  if (!(fabs(c_tiled[i] - c_blocked[i]) < 1e-3f)) wrong[1] = 1;
}

kernel void draw(global float4* screen, int2 resolution, float time, global const float* c_naive,
                 global const float* c_tiled, global const float* c_blocked, global const float* seconds,
                 global const float* peak, global const int* wrong, int side) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const Spot spot = spot_on_board(pixel, resolution);
  const int lane = lane_at(spot);
  float3 color;
  if (lane < 0) {
    color = draw_heading(spot, side, *peak);
  } else {
    const float fastest = min(min(seconds[0], seconds[1]), seconds[2]);
    const float slowest = max(max(seconds[0], seconds[1]), seconds[2]);
    const Runner runner = {.product = lane == 0   ? c_naive
                                      : lane == 1 ? c_tiled
                                                  : c_blocked,
                           .side = side,
                           .seconds = seconds[lane],
                           .is_wrong = wrong[lane],
                           .speedup = seconds[0] / seconds[lane],
                           .progress = race_clock(time, fastest, slowest) / seconds[lane]};
    color = draw_lane(spot, lane, runner, *peak);
  }
  screen[pixel.y * resolution.x + pixel.x] = (float4)(color, 1);
}
