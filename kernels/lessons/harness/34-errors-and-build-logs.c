// Checks "Errors and build logs": the picture, and then what the answer does when each of its calls fails in turn.
#include <signal.h>
#include <unistd.h>

#include "harness.h"

static struct {
  int width, height, waves;
  double scale;
} crystal;

static Color expected(int x, int y) {
  const double pixel = (crystal.scale + trial.nudge) / crystal.height;
  const double px = (x + 0.5 - crystal.width / 2.0) * pixel, py = (y + 0.5 - crystal.height / 2.0) * pixel;
  double sum = 0;
  for (int i = 0; i < crystal.waves; ++i) {
    const double angle = acos(-1) * i / crystal.waves;
    sum += cos(px * cos(angle) + py * sin(angle));
  }
  const double level = sum / sqrt(crystal.waves), gap = level - 0.25;
  const double wire = exp(-45 * gap * gap), jewel = pow(fmax(gap, 0), 2), sea = fmax(-gap, 0);
  const double gold[] = {1.5, 0.85, 0.2}, ruby[] = {0.9, 0.12, 0.1}, blue[] = {0, 0.14, 0.3};
  const double lamp = 1.3 / (1 + 1.5 * (px * px + py * py) / pow(crystal.scale + trial.nudge, 2));
  Color color;
  for (int c = 0; c < 3; ++c) color.channels[c] = 1 - exp(-lamp * (wire * gold[c] + jewel * ruby[c] + sea * blue[c]));
  return color;
}

static void describe(int width, int height, int waves, double scale) {
  crystal.width = width, crystal.height = height, crystal.waves = waves, crystal.scale = scale;
  trial =
      (Trial){.parameters = {{"pixels", WRITTEN, 4.0 * width * height}, {"waves", INT, waves}, {"scale", FLOAT, scale}},
              .work = {width, height},
              .returns_errors = true};
  snprintf(trial.arguments, sizeof trial.arguments, "%d %d %d %g", width, height, waves, scale);
}

static void on_abort(int number) {
  (void)number;
  STOP(calls.failure.line,
       "the program aborts, as a failed assert does: print the call and its error, and exit with 1");
}

// Returns all that the answer printed, to either stream. The caller frees it.
static char* run_trial_and_listen(void) {
  FILE* file = (fopen)("printed.txt", "w+");
  if (!file) skip("the check cannot write to its folder");
  const int output = dup(1), errors = dup(2);
  dup2(fileno(file), 1);
  dup2(fileno(file), 2);
  signal(SIGABRT, on_abort);
  run_trial();
  signal(SIGABRT, SIG_DFL);
  dup2(output, 1);
  dup2(errors, 2);
  close(output);
  close(errors);

  fseek(file, 0, SEEK_END);
  const size_t size = ftell(file);
  rewind(file);
  char* text = malloc(size + 1);
  const size_t length = fread(text, 1, size, file);
  fclose(file);
  for (size_t at = 0; at < length; ++at) text[at] = text[at] ? text[at] : ' ';
  text[length] = '\0';
  return text;
}

static bool mentions_code(const char* text, cl_int code) {
  for (const char* at = strchr(text, '-'); at; at = strchr(at + 1, '-')) {
    if (strtol(at, NULL, 10) == code) return true;
  }
  return strstr(text, known_errors[find_error(code)].name) != NULL;
}

static void check_failure_told(const char* printed) {
  const Call failed = calls.failure;
  const char* error = known_errors[find_error(failed.status)].name;
  if (exit_code == 0)
    fail(failed.line, "when %s fails with %s, the program still ends with 0: test the status, and exit with 1",
         failed.name, error);
  if (failed.status == CL_BUILD_PROGRAM_FAILURE && build_log.line == 0)
    fail(failed.line, "the build fails, and its log is never fetched: call clGetProgramBuildInfo before you stop");
  if (failed.status == CL_BUILD_PROGRAM_FAILURE && build_log.text && !strstr(printed, build_log.text)) {
    fail(build_log.line,
         "the log of a failed build is not printed whole: ask for its size, make that much room, fetch it, "
         "and print it with \"%%s\"");
  }
  if (!strstr(printed, failed.name))
    fail(failed.line, "when %s fails, the program does not print that call's name", failed.name);
  if (!mentions_code(printed, failed.status))
    fail(failed.line, "when %s fails with %s (%d), the program prints neither that name nor that number", failed.name,
         error, failed.status);
}

static void check_crystal(int width, int height, int waves, double scale, float nudge) {
  if (report.failed) return;
  describe(width, height, waves, scale);
  trial.nudge = nudge;
  char* printed = run_trial_and_listen();
  fputs(printed, stdout);
  if (calls.failure.name) {
    check_failure_told(printed);
    fail(calls.failure.line, "%s fails, and the program rightly stops: now read what it printed, and mend the cause",
         calls.failure.name);
  }
  free(printed);
  check_built_by_answer();
  check_launched();
  check_downloaded();
  check_picture(width, height, expected);
  check_clean_ending();
}

// Returns the name of the call that failed, or null if the answer makes no such step.
static const char* check_fault(int step, cl_int code) {
  describe(8, 8, 5, 20);
  trial.failing_step = step;
  trial.failing_code = code;
  char* printed = run_trial_and_listen();
  if (calls.failure.name) check_failure_told(printed);
  free(printed);
  return calls.failure.name;
}

static void check_lesson(void) {
  check_crystal(640, 360, 7, 110, 0);
  check_crystal(37, 61, 5, 30, 4);
  held("the picture is right at two sizes, and comes from the kernel");
  held("every object is released");
  const int steps = calls.steps;
  for (int step = 1; step <= steps && !report.failed; ++step) {
    const char* name = check_fault(step, step % 2 ? CL_OUT_OF_HOST_MEMORY : CL_OUT_OF_RESOURCES);
    if (name && strcmp(name, "clBuildProgram") == 0) check_fault(step, CL_BUILD_PROGRAM_FAILURE);
  }
  held("whichever call fails, the program names it and its error, and stops");
  held("a long build log is printed whole");
}
