// Porting a C function
//
// Most C compiles as OpenCL C. There is no standard library, no `malloc`, no recursion
// and no function pointer, and three more differences catch everyone.
//
// First, a device has separate memories, and a pointer's type says which it points
// into. A pointer with no such word is private, and cannot be given the address of
// anything in a buffer.
//
// - `global`: buffers, which all work-items and the host see
// - `constant`: tables that nobody writes
// - `private`: one work-item's own variables
// - `local`: shared by one work-group, in a later lesson
//
// Second, nothing lives on between calls. A variable outside any function must be
// `constant`, and one inside cannot be `static`: a million work-items would all
// scribble on the one copy. A `static` function is fine.
//
// Third, `double` is optional. Many laptop GPUs have none, and most others are many
// times slower at it. Use `float`, and write `0.5f`, since `0.5` is a double. There is
// no `sqrtf`: `sqrt` takes any type.
//
// Your task: the code below was pasted from a C program, and adds up the electric
// potential of some charges. Make it compile. This lesson refuses the word `double`
// even if your device has it. The `f`s are up to you, and lenient compilers forgive
// some of the rest, so mend all three kinds. Then click on the picture to add charges.
//
// Hint: Take the first error only, mend it and save. Start by making every `double` a
// `float`.
//
// Hint: Follow each pointer back to the memory it comes from. `charges` is a buffer,
// but `here` is a variable of the work-item, so the two arguments of `gap_between` need
// different types.
//
// Hint: Write `constant float strengths[]`, a plain `float sum`,
// `global const Point* charges` and `global const Point* a`. Leave `b` as it is.

//@ param points charges = -0.9,0.3;-0.25,-0.35;0.3,0.45;0.95,-0.2;-1.2,-0.6 "Click to add one"
//@ view plane center=0,0 height=2
// This hands the kernel the length of the list as `count`.
//@ run draw(count=len(charges))

//@ explain resolution=9x9
//@ check with resolution=61x37
//@ check with resolution=1x1 charges=0.4,0.3 sanitize
//@ check with resolution=31x43 charges=0.1,0.7;-0.3,-0.2;0.5,-0.6
//@ check with resolution=17x13 charges=1,0;0,1;-1,0;0,-1;0.5,0.5;-0.5,0.5;0.5,-0.5;-0.5,-0.5;0,0 view.center=0.2,0.1 view.height=3
//@ check with resolution=9x9
//@ check screen against="solutions/06-porting-c.cl" tolerance=0.02
//@ check cost draw stretch=60 "Write no loop over the picture: each work-item paints its own pixel"

#include "lesson_field.h"

// TODO: port everything from here to the kernel.
typedef struct {
  double x, y;
} Point;

static const double strengths[] = {1.0, -1.0, 0.7, -0.9};

static double gap_between(const Point* a, const Point* b) {
  const double dx = a->x - b->x, dy = a->y - b->y;
  return sqrt(dx * dx + dy * dy + 0.001);
}

static double potential(const Point* charges, int count, Point here) {
  static double sum;
  sum = 0.0;
  for (int i = 0; i < count; ++i)
    sum += strengths[i % 4] / gap_between(&charges[i], &here);
  return sum;
}

kernel void draw(global float4* screen, int2 resolution, float2 view_center,
                 float pixel_size, global const float2* charges, int count) {
  const int x = get_global_id(0), y = get_global_id(1);
  const float2 from_middle =
      (float2)(x + 0.5f - 0.5f * resolution.x, 0.5f * resolution.y - y - 0.5f);
  const float2 p = view_center + pixel_size * from_middle;
  const Point here = {p.x, p.y};
  screen[y * resolution.x + x] =
      potential_color(potential((global const Point*)charges, count, here));
}
