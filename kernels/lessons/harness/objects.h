// The ledger of the objects that the answer makes, and of the references that it holds to them.
#pragma once

#include "calls.h"

enum { MAX_OBJECTS = 2048 };

typedef enum { CONTEXT, QUEUE, BUFFER, PROGRAM, KERNEL, EVENT } Kind;

static const struct {
  const char *noun, *release;
} kinds[] = {{"context", "clReleaseContext"}, {"queue", "clReleaseCommandQueue"}, {"buffer", "clReleaseMemObject"},
             {"program", "clReleaseProgram"}, {"kernel", "clReleaseKernel"},      {"event", "clReleaseEvent"}};

typedef struct {
  Kind kind;
  void* handle;
  int line, references, release_line;
  cl_bitfield flags;  // a queue's or a buffer's
  long bytes;         // a buffer's, as are these:
  bool is_filled, is_shared, is_acquired;
  cl_map_flags mapping;
  cl_mem buffers[MAX_PARAMETERS];  // a kernel's arguments
  int command;                     // an event's
} Object;

static Object objects[MAX_OBJECTS];
static int object_count;

// The newest, since a driver may use an address again.
static Object* find_object(const void* handle) {
  for (int at = object_count - 1; at >= 0; --at) {
    if (objects[at].handle == handle) return &objects[at];
  }
  return NULL;
}

// A driver might crash on what this refuses.
static Object* use(const void* handle, Kind kind) {
  Object* object = find_object(handle);
  if (!object || object->kind != kind) {
    STOP(call.line, "%s is given %s where it needs the handle of an OpenCL %s: make that first", call.name,
         handle ? "something else" : "NULL", kinds[kind].noun);
  }
  if (object->references == 0) {
    STOP(call.line, "%s uses the %s that line %d released: release it once, after its last use", call.name,
         kinds[kind].noun, object->release_line);
  }
  return object;
}

// Ends a call that makes an object. A null handle is not entered, and may be described all the same.
static Object* enter(Kind kind, void* handle, cl_int* status) {
  if (status) *status = call.status;
  end(call.status);
  if (object_count == MAX_OBJECTS) STOP(call.line, "the program makes far more objects than it needs");
  Object* object = &objects[object_count];
  *object = (Object){.kind = kind, .handle = handle, .line = call.line, .references = 1};
  if (handle) ++object_count;
  return object;
}

static inline int count_objects(Kind kind) {
  int count = 0;
  for (int at = 0; at < object_count; ++at) count += objects[at].kind == kind;
  return count;
}

// The headers of later lessons would do it for the student.
static inline void check_built_by_answer(void) {
  for (int at = 0; at < object_count; ++at) {
    if (objects[at].kind == PROGRAM && objects[at].line == 0)
      fail(0, "a header builds the program: make those calls yourself, in this file");
  }
}

static void check_all_released(void) {
  for (const Object* object = objects; object < objects + object_count; ++object) {
    if (object->references == 0) continue;
    fail(object->line, "the %s made here is never released: call %s when it is no longer needed",
         kinds[object->kind].noun, kinds[object->kind].release);
  }
}
