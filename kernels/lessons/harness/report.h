// The verdict, as lines of FOLDER/report. Only the first failure is told, since the later ones tend to follow from it.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <string.h>

static struct {
  FILE* file;
  bool failed;
  char circumstances[120];  // ends a failure's message
  jmp_buf way_out;          // of the answer's main
} report;

static void say(const char* kind, const char* text) {
  fprintf(report.file, "%s%s%s\n", kind, *text ? " " : "", text);
  fflush(report.file);
}

// `line` is the answer's, or 0.
__attribute__((format(printf, 2, 3))) static void fail(int line, const char* format, ...) {
  if (report.failed) return;
  report.failed = true;
  va_list values;
  va_start(values, format);
  fprintf(report.file, "fail %d ", line);
  vfprintf(report.file, format, values);
  va_end(values);
  say(report.circumstances, "");
}

// Fails, and abandons the answer's main before it can do harm.
#define STOP(...) (fail(__VA_ARGS__), longjmp(report.way_out, 1))

static void held(const char* what) {
  if (!report.failed) say("held", what);
}

static _Noreturn void skip(const char* reason) {
  say("skip", reason);
  say("done", "");
  (exit)(0);
}
