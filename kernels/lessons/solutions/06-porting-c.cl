// Porting a C function, solved.
// The table is `constant`, the sum is private, the charges are `global`, and all of it is `float`.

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
//@ check cost draw stretch=60 "Write no loop over the picture: each work-item paints its own pixel"

#include "lesson_field.h"

typedef struct {
  float x, y;
} Point;

constant float strengths[] = {1.0f, -1.0f, 0.7f, -0.9f};

static float gap_between(global const Point* a, const Point* b) {
  const float dx = a->x - b->x, dy = a->y - b->y;
  return sqrt(dx * dx + dy * dy + 0.001f);
}

static float potential(global const Point* charges, int count, Point here) {
  float sum = 0;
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
