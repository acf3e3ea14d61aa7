// What a lesson's harness includes: the spy, the program's real entry point, and `run_trial`.
// The harness defines `check_lesson`. docs/guide/host-lessons.md tells how to write one.
#pragma once

#include "fresh_start.h"
#include "picture.h"
#include "spy_commands.h"
#include "spy_launch.h"
#include "spy_objects.h"

static void check_lesson(void);

static const char saved_picture[] = "out.ppm";
static char shown_picture[4096];
static int exit_code;

void spy_exit(int code) {
  exit_code = code;
  longjmp(report.way_out, 1);
}

// By the time that the answer saves its results, they must have arrived.
FILE* spy_fopen(const char* path, const char* mode) {
  if (strcmp(path, saved_picture) == 0 && !calls.failure.name) check_downloads_awaited();
  return (fopen)(path, mode);
}

static void call_answer(void) {
  static char name[] = "program", words[sizeof trial.arguments];
  static char* argv[16] = {name};
  int argc = 1;
  strcpy(words, trial.arguments);
  for (char* word = strtok(words, " "); word; word = strtok(NULL, " ")) argv[argc++] = word;
  argv[argc] = NULL;
  exit_code = main(argc, argv);
}

// Lets the commands that are still under way end, and drops the spy's own references.
static void settle(void) {
  for (const Object* object = objects; object < objects + object_count; ++object) {
    if (object->kind == QUEUE && object->references > 0) (clFinish)(object->handle);
    if (object->kind == EVENT) (clReleaseEvent)(object->handle);
  }
}

// Runs the answer's main as `trial` says. The first trial's picture is the one that the student sees.
static void run_trial(void) {
  object_count = command_count = exit_code = 0;
  memset(&calls, 0, sizeof calls);
  memset(&launched, 0, sizeof launched);
  free(build_log.text);
  memset(&build_log, 0, sizeof build_log);
  remove(saved_picture);
  if (trial.failing_step)
    strcpy(report.circumstances, " (the check made it fail)");
  else if (trials_done > 0)
    snprintf(report.circumstances, sizeof report.circumstances, " (with the arguments %s)", trial.arguments);

  reset_statics();
  if (setjmp(report.way_out) == 0) call_answer();
  if (setjmp(report.way_out) == 0 && !report.failed) run_exit_handlers();
  fflush(NULL);
  settle();
  load_picture(saved_picture);
  if (trials_done++ == 0) show_picture(shown_picture);
}

// What every trial with no fault must meet, once the lesson's own checks have had their say.
static void check_clean_ending(void) {
  if (exit_code != 0) fail(0, "the program ends with the exit code %d, though no call failed", exit_code);
  check_all_released();
}

static inline void check_downloaded(void) {
  if (count_commands(DOWNLOAD) == 0)
    fail(0, "the kernel's results stay on the device: fetch them with clEnqueueReadBuffer");
  check_downloads_awaited();
}

int harness_main(int argc, char** argv) __asm__("main");
int harness_main(int argc, char** argv) {
  char path[sizeof shown_picture];
  if (argc == 3) snprintf(path, sizeof path, "%s/report", argv[1]);
  if (argc != 3 || !(report.file = (fopen)(path, "ab"))) {
    fputs("usage: program FOLDER DEVICE_NAME, where a report can be written to FOLDER\n", stderr);
    return 2;
  }
  snprintf(shown_picture, sizeof shown_picture, "%s/picture.ppm", argv[1]);
  // Or PoCL would compile the kernel again for each size of picture.
  static char one_kernel_for_all_sizes[] = "POCL_WORK_GROUP_SPECIALIZATION=0";
  putenv(one_kernel_for_all_sizes);
  choose_device(argv[2]);
  check_lesson();
  say("done", "");
  return 0;
}
