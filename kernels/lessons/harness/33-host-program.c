// Checks "A host program": the field of some charges, at three sizes.
#include "harness.h"

static struct {
  int width, height, count;
  double zoom;
} field;

static Color expected(int x, int y) {
  const double pixel = 2 / (field.height * (field.zoom + trial.nudge));
  const double px = (x + 0.5 - field.width / 2.0) * pixel, py = (y + 0.5 - field.height / 2.0) * pixel;
  double potential = 0, angle = 0, ex = 0, ey = 0, glow = 0;
  for (int i = 0; i < field.count; ++i) {
    const double radius = sqrt((i + 0.5) / field.count), charge = i % 2 ? -1 : 1;
    const double dx = px - 1.5 * radius * cos(2.4 * i), dy = py - 0.8 * radius * sin(2.4 * i);
    const double square = dx * dx + dy * dy + 1e-5;
    potential -= charge * log(square) / 2;
    angle += charge * atan2(dy, dx);
    ex += charge * dx / square;
    ey += charge * dy / square;
    glow += 0.002 / square;
  }
  const double strength = hypot(ex, ey), gap = sin(12 * angle) / (12 * strength * pixel + 1e-4);
  const double line = exp(-1.5 * gap * gap) * strength / (strength + 5);
  const double warmth = 0.5 + 0.5 * tanh(1.5 * potential), light = 0.012 * strength + 1.6 * line + glow;
  const double cool[] = {0.05, 0.45, 1.6}, warm[] = {1.8, 0.4, 0.08};
  Color color;
  for (int c = 0; c < 3; ++c) color.channels[c] = pow(1 - exp(-light * (cool[c] + (warm[c] - cool[c]) * warmth)), 0.7);
  return color;
}

static void check_field(int width, int height, int count, double zoom, float nudge) {
  if (report.failed) return;
  field.width = width, field.height = height, field.count = count, field.zoom = zoom;
  trial = (Trial){.parameters = {{"pixels", WRITTEN, 4.0 * width * height},
                                 {"charges", READ, 16.0 * count},
                                 {"count", INT, count},
                                 {"width", INT, width},
                                 {"height", INT, height},
                                 {"zoom", FLOAT, zoom}},
                  .work = {width, height},
                  .tolerates_extra_work = true,
                  .nudge = nudge};
  snprintf(trial.arguments, sizeof trial.arguments, "%d %d %d %g", width, height, count, zoom);
  run_trial();
  if (count_objects(CONTEXT) == 0) fail(0, "the program makes no context: begin with clCreateContext");
  if (count_objects(QUEUE) == 0) fail(0, "the program makes no queue: call clCreateCommandQueue");
  if (count_objects(KERNEL) == 0) fail(0, "the program makes no kernel: build `field_source`, and call clCreateKernel");
  check_built_by_answer();
  if (count_objects(BUFFER) < 2) fail(0, "the kernel needs two buffers: make them with clCreateBuffer");
  check_launched();
  check_downloaded();
  check_picture(width, height, expected);
  check_clean_ending();
}

static void check_lesson(void) {
  check_field(640, 360, 10, 1, 0);
  check_field(37, 61, 13, 0.75, 0);
  check_field(701, 19, 3, 0.25, 0.125f);
  held("the picture is right at three sizes, and comes from the kernel");
  held("every object is released");
}
