// What every spied call goes through: `begin` learns its name and line, and `end` sees its status. Faults enter here.
#pragma once

#include "report.h"
#include "trial.h"

// After an error a program may still wait and tidy up, but not go on working. Tidying is never made to fail.
typedef enum { WORK, WAIT, TIDY } Purpose;

typedef struct {
  const char* name;
  int line;
  cl_int status;
} Call;

static struct {
  Call announced[16];  // a stack, since one call's arguments may hold another
  int depth;
  int steps;
  Call failure;  // the first
} calls;

static Call call;  // the one under way; its status is the fault to inject, if any

// clang-format off
#define KNOWN(code, advice) {code, #code, advice}
static const struct { cl_int code; const char *name, *advice; } known_errors[] = {
    KNOWN(CL_DEVICE_NOT_FOUND, "ask for another type of device"),
    KNOWN(CL_MEM_OBJECT_ALLOCATION_FAILURE, "ask for less memory"),
    KNOWN(CL_OUT_OF_RESOURCES, "ask less of the device"),
    KNOWN(CL_OUT_OF_HOST_MEMORY, "ask for less memory"),
    KNOWN(CL_BUILD_PROGRAM_FAILURE, "the kernel's source does not compile, and its build log says why"),
    KNOWN(CL_INVALID_VALUE, "look for a null pointer, flags that clash, or a size beyond the end of a buffer"),
    KNOWN(CL_INVALID_CONTEXT, "objects that work together must come from one context"),
    KNOWN(CL_INVALID_HOST_PTR, "a host pointer and a flag such as CL_MEM_COPY_HOST_PTR go together, or not at all"),
    KNOWN(CL_INVALID_PROGRAM_EXECUTABLE, "build the program first, with clBuildProgram"),
    KNOWN(CL_INVALID_KERNEL_NAME, "give the name that follows `kernel void` in the source"),
    KNOWN(CL_INVALID_ARG_INDEX, "a kernel's arguments are counted from 0"),
    KNOWN(CL_INVALID_ARG_VALUE, "give the address of the value"),
    KNOWN(CL_INVALID_ARG_SIZE, "give the size of the parameter's own type, which for a buffer is sizeof(cl_mem)"),
    KNOWN(CL_INVALID_KERNEL_ARGS, "set every argument before the launch"),
    KNOWN(CL_INVALID_WORK_GROUP_SIZE, "the group's size must divide the global size; NULL lets the driver choose"),
    KNOWN(CL_INVALID_EVENT_WAIT_LIST, "an empty list is 0 and NULL, and any other needs both its length and address"),
    KNOWN(CL_INVALID_BUFFER_SIZE, "a buffer's size is in bytes, and more than 0"),
    KNOWN(CL_INVALID_GL_OBJECT, "give the name of an OpenGL buffer that has its storage"),
    {0, "an error", "look the code up in CL/cl.h"}};
// clang-format on

static int find_error(cl_int code) {
  int at = 0;
  while (known_errors[at].code != code && known_errors[at].code != 0) ++at;
  return at;
}

static void explain_error(Call failed) {
  const int at = find_error(failed.status);
  fail(failed.line, "%s fails with %s (%d): %s", failed.name, known_errors[at].name, failed.status,
       known_errors[at].advice);
}

void spy_announce(const char* name, int line) {
  calls.announced[calls.depth++ % 16] = (Call){name, line, CL_SUCCESS};
}

void spy_refuse(const char* name, int line) {
  STOP(line, "the check cannot follow %s; use the calls that the lesson names", name);
}

static void begin(Purpose purpose) {
  call = calls.announced[--calls.depth % 16];
  if (purpose != TIDY && ++calls.steps == trial.failing_step) call.status = trial.failing_code;
  if (purpose != WORK || !calls.failure.name) return;
  if (strcmp(call.name, calls.failure.name) != 0) {
    STOP(calls.failure.line, "when %s fails with %s, the program carries on to %s: test the status, and stop",
         calls.failure.name, known_errors[find_error(calls.failure.status)].name, call.name);
  }
  // A second try fares no better. But another argument is another matter, and its success may hide the failure.
  if (trial.failing_step && strcmp(call.name, "clSetKernelArg") != 0) call.status = calls.failure.status;
}

static cl_int end(cl_int status) {
  call.status = status;
  if (status == CL_SUCCESS) return status;
  if (!calls.failure.name) calls.failure = call;
  if (trial.returns_errors) return status;
  explain_error(call);
  longjmp(report.way_out, 1);
}

// The driver's answer, unless a fault takes its place: of a call that returns its status, and of one that stores it.
#define FORWARD(name, ...) end(call.status ? call.status : (name)(__VA_ARGS__))
#define CREATE(name, ...) (call.status ? NULL : (name)(__VA_ARGS__, &call.status))
