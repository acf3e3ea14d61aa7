// Checks "Events and overlap": the film's colours, and that the copies are free to run beside the kernels.
#include "harness.h"

static struct {
  int width, height;
  double depth;
} film;

static Color expected(int x, int y) {
  double u = (x - film.width / 2.0) * 5 / film.width, v = (y - film.height / 2.0) * 5 / film.width;
  for (int i = 0; i < 6; ++i) {
    const double middle_u = 0.8 * i - 2, middle_v = 0.1 * i - (i % 2 ? 0 : 0.8);
    const double radius = hypot(u - middle_u, v - middle_v);
    const double angle = atan2(v - middle_v, u - middle_u) + (i % 2 ? 7 : -6) / pow(1 + 3 * radius * radius, 2);
    u = middle_u + radius * cos(angle);
    v = middle_v + radius * sin(angle);
  }
  const double nanometres = (film.depth + trial.nudge) * (0.46 + 0.43 * tanh(0.8 * v) + 0.012 * sin(22 * v));
  const double peaks[] = {610, 545, 455};
  Color color = {{0, 0, 0}};
  for (int c = 0; c < 3; ++c) {
    for (int wavelength = 400; wavelength <= 700; wavelength += 20) {
      const double reflected = pow(sin(2 * acos(-1) * 1.33 * nanometres / wavelength), 2);
      color.channels[c] += 0.27 * reflected * exp(-pow((wavelength - peaks[c]) / 42, 2));
    }
    color.channels[c] = pow(color.channels[c], 0.9);
  }
  return color;
}

static bool overlaps_a_launch(int copy) {
  for (int at = 0; at < command_count; ++at) {
    if (commands[at].job == LAUNCH && !commands[at].follows[copy] && !commands[copy].follows[at]) return true;
  }
  return false;
}

// The nearest command of a kind, before or after another; or -1.
static int nearest(Job job, int from, int direction) {
  for (int at = from + direction; at >= 0 && at < command_count; at += direction) {
    if (commands[at].job == job) return at;
  }
  return -1;
}

static void explain_order(int first, int second) {
  if (first < 0 || second < 0) return;
  const Command *earlier = &commands[first], *later = &commands[second];
  if (earlier->wait.name && earlier->first_to_know <= second) {
    fail(earlier->wait.line,
         "this %s holds the host up between strips, so that a copy cannot overlap a kernel: let "
         "the commands wait for events, and the host only at the end",
         earlier->wait.name);
  }
  fail(later->call.line,
       "this %s cannot start until the %s of the strip before has ended, so the two never overlap: "
       "keep them on different queues, and wait only for what used the same slot",
       later->call.name, earlier->call.name);
}

// Nothing can run beside the first upload or the last download, and one more of each is let off.
static void check_overlap(Job job, int strips) {
  int overlapping = 0;
  for (int at = 0; at < command_count; ++at) overlapping += commands[at].job == job && overlaps_a_launch(at);
  if (overlapping >= strips - 2) return;
  for (int at = 0; at < command_count; ++at) {
    if (commands[at].job != job || overlaps_a_launch(at)) continue;
    if (job == UPLOAD) explain_order(nearest(LAUNCH, at, -1), at);
    if (job == DOWNLOAD) explain_order(at, nearest(LAUNCH, at, 1));
  }
  fail(0, "only %d of the %d strips can be %s while a kernel runs", overlapping, strips,
       job == UPLOAD ? "uploaded" : "downloaded");
}

static void check_film(int width, int rows, int strips, double depth, float nudge) {
  if (report.failed) return;
  film.width = width, film.height = rows * strips, film.depth = depth;
  trial = (Trial){.parameters = {{"film", READ, 4.0 * width * rows},
                                 {"colors", WRITTEN, 4.0 * width * rows},
                                 {"depth", FLOAT, depth}},
                  .work = {width * rows},
                  .nudge = nudge};
  snprintf(trial.arguments, sizeof trial.arguments, "%d %d %d %g", width, rows, strips, depth);
  run_trial();
  check_launched();
  check_downloaded();
  check_picture(width, rows * strips, expected);
  if (count_objects(BUFFER) > 6)
    fail(0, "the program makes %d buffers, as if the device had room for every strip: reuse the slots",
         count_objects(BUFFER));
  check_overlap(UPLOAD, strips);
  check_overlap(DOWNLOAD, strips);
  check_clean_ending();
}

static void check_lesson(void) {
  check_film(640, 30, 12, 620, 0);
  check_film(53, 3, 17, 400, 0);
  check_film(31, 7, 1, 500, 60);
  held("the picture is right with 1, 12 and 17 strips, and comes from the kernel");
  held("no command can touch a buffer too early");
  held("uploads and downloads are free to overlap the kernels");
  held("every object is released");
}
