// Divergence
//
// The 32 work-items of a warp, its lanes, share one stream of instructions. If some
// take an `if` and some the `else`, the warp runs both, and each lane sits out the part
// that is not its own. That is divergence, and its count is `active`: the share of the
// lanes that are at work. Loops diverge too: in the Mandelbrot set, each warp waited
// for its slowest pixel.
//
// Figure: eight lanes choose among four branches, and the warp runs all four.
//
//   choice   | 2 0 3 0 1 2 1 3
//   branch 0 | . [0] . [0] . . . .
//   branch 1 | . . . . [1] . [1] .
//   branch 2 | [2] . . . . [2] . .
//   branch 3 | . . [3] . . . . [3]
//
// So a branch is cheap when neighbours agree, as they do at a guard, and dear when they
// go at random. There are two cures. One is to sort the work, so that neighbours do
// agree. The other is to turn the choice of code into a choice of data, so that all run
// the same instructions.
//
// This leaf is made of four smaller copies of itself. Each point makes 16 moves, every
// one chosen at random from four, and so `move_by_branches` is as bad as can be. Yet
// all four moves have one form:
//
//   x' = a * x + b * y + shift.x
//   y' = c * x + d * y + shift.y
//
// Your task: write `move_by_table`, with no `if`, `switch` or `?:`. The shifts are in a
// table already. The check counts the active lanes, which should rise from about half
// to all, and the flops, which should be those of one move and not of four.
//
// It also reports a time, which decides nothing and may surprise you. A CPU gains,
// since it loses some 15 cycles whenever it guesses a branch wrong. A GPU may lose:
// branches this short cost it little, and its `constant` memory serves a warp one
// address at a time. The longer the branches, the more the cure pays. A count shows
// where the waste is, and only a clock says whether it mattered.
//
// Hint: Make a second table like `shifts`, with a `float4` of a, b, c and d for each
// move. Where a move has no such term, the number is 0.
//
// Hint: The second move's row is `{0.44f, 0.5f, -0.46f, 0.48f}`. Multiplying by 0 costs
// far less than a branch that avoids it.
//
// Hint: With `const float4 m = turns[choice];`, return
// `(float2)(dot(m.xy, p), dot(m.zw, p)) + shifts[choice]`.

//@ param int count = 4000000 cpu=600000 range=1..16000000 log "How many points"
//@ param bool plain = false "Use the plain kernel"
//@ buffer float2 pos[count]
//@ buffer uchar4 colors[count]
//@ view plane center=0,0.15 height=7
//@ run grow_plain if=plain group=32 cached
//@ run grow if=!plain group=32 cached
//@ show points pos color=colors brightness=0.3
//@ show screen tonemap=filmic bloom=0.2

//@ explain count=64 seed=4
//@ check with count=1009 seed=1
//@ check with count=1 seed=2 sanitize
//@ check with count=37 seed=3
//@ check with count=64 seed=4
//@ check pos against="solutions/18-divergence.cl" tolerance=0.001 frames=1
//@ check cost grow active=0.95 "Let the choice pick numbers from a table, so that every lane runs the same instructions"
//@ check cost grow flops=17000 "Work out only the chosen move: making all four and keeping one is what the warp did already"
//@ check time against=self(plain=true)

#include "lesson_leaf.h"

float2 move_by_branches(float2 p, int choice) {
  if (choice == 0) return (float2)(0.12f * p.x, 0.5f * p.y - 1.4f);
  if (choice == 1)
    return (float2)(0.44f * p.x + 0.5f * p.y + 1.5f, -0.46f * p.x + 0.48f * p.y - 0.7f);
  if (choice == 2)
    return (float2)(0.44f * p.x - 0.5f * p.y - 1.5f, 0.46f * p.x + 0.48f * p.y - 0.7f);
  return (float2)(0.52f * p.x, 0.52f * p.y + 1.5f);
}

constant float2 shifts[4] = {{0, -1.4f}, {1.5f, -0.7f}, {-1.5f, -0.7f}, {0, 1.5f}};

float2 move_by_table(float2 p, int choice) {
  // TODO: this only shrinks and shifts. Make it do what move_by_branches does.
  return 0.5f * p + shifts[choice];
}

kernel void grow_plain(global float2* pos, global uchar4* colors, int count,
                       uint seed) {
  const int i = get_global_id(0);
  if (i >= count) return;
  const uint choices = random_choices(i, seed);  // two bits for each move
  float2 p = (float2)(0);
  for (int move = 0; move < 16; ++move)
    p = move_by_branches(p, (choices >> (2 * move)) & 3);
  pos[i] = p;
  colors[i] = leaf_color(p);
}

kernel void grow(global float2* pos, global uchar4* colors, int count, uint seed) {
  const int i = get_global_id(0);
  if (i >= count) return;
  const uint choices = random_choices(i, seed);
  float2 p = (float2)(0);
  for (int move = 0; move < 16; ++move)
    p = move_by_table(p, (choices >> (2 * move)) & 3);
  pos[i] = p;
  colors[i] = leaf_color(p);
}
