// The calls that make, retain and release queues, buffers, programs and kernels.
#pragma once

#include "order.h"
#include "spy_devices.h"

cl_command_queue spy_clCreateCommandQueue(cl_context context, cl_device_id device,
                                          cl_command_queue_properties properties, cl_int* status) {
  begin(WORK);
  use(context, CONTEXT);
  check_devices(1, &device);
  Object* queue = enter(QUEUE, CREATE(clCreateCommandQueue, context, device, properties), status);
  queue->flags = properties;
  return queue->handle;
}

cl_mem spy_clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void* host, cl_int* status) {
  begin(WORK);
  use(context, CONTEXT);
  Object* buffer = enter(BUFFER, CREATE(clCreateBuffer, context, flags, bytes, host), status);
  buffer->flags = flags;
  buffer->bytes = (long)bytes;
  buffer->is_filled = host != NULL;
  return buffer->handle;
}

cl_program spy_clCreateProgramWithSource(cl_context context, cl_uint count, const char** texts, const size_t* lengths,
                                         cl_int* status) {
  begin(WORK);
  use(context, CONTEXT);
  return enter(PROGRAM, CREATE(clCreateProgramWithSource, context, count, texts, lengths), status)->handle;
}

cl_int spy_clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                          void(CL_CALLBACK* notify)(cl_program, void*), void* data) {
  begin(WORK);
  use(program, PROGRAM);
  check_devices(count, devices);
  return FORWARD(clBuildProgram, program, count, devices, options, notify, data);
}

// The log of a build that was made to fail is invented, and is longer than the room that is first offered for it.
static struct {
  char* text;
  int line;  // that last asked for it
} build_log;

static char* invent_log(size_t room) {
  const size_t lines = (room < 100000000 ? room : 0) / 32 + 700;
  char* text = malloc(lines * 64);
  char* at = text;
  for (int line = 1; line <= (int)lines; ++line) at += sprintf(at, "source:%d: error: a %%d is not a float\n", line);
  return text;
}

cl_int spy_clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info what, size_t room,
                                 void* out, size_t* size) {
  begin(TIDY);
  use(program, PROGRAM);
  check_devices(1, &device);
  if (what == CL_PROGRAM_BUILD_LOG) build_log.line = call.line;
  if (what != CL_PROGRAM_BUILD_LOG || !calls.failure.name || !trial.failing_step)
    return (clGetProgramBuildInfo)(program, device, what, room, out, size);
  if (!build_log.text) build_log.text = invent_log(out ? room : 0);
  if (size) *size = strlen(build_log.text) + 1;
  if (out && room <= strlen(build_log.text)) return CL_INVALID_VALUE;
  if (out) strcpy(out, build_log.text);
  return CL_SUCCESS;
}

cl_kernel spy_clCreateKernel(cl_program program, const char* name, cl_int* status) {
  begin(WORK);
  use(program, PROGRAM);
  return enter(KERNEL, CREATE(clCreateKernel, program, name), status)->handle;
}

cl_int spy_clCreateKernelsInProgram(cl_program program, cl_uint room, cl_kernel* kernels, cl_uint* count) {
  begin(WORK);
  use(program, PROGRAM);
  cl_uint made = 0;
  if (FORWARD(clCreateKernelsInProgram, program, room, kernels, &made) != CL_SUCCESS) return call.status;
  for (cl_uint at = 0; kernels && at < made; ++at) enter(KERNEL, kernels[at], NULL);
  if (count) *count = made;
  return CL_SUCCESS;
}

// Whether the driver should hear of it. Tidying up may meet a null, or what a global has kept from an earlier trial.
static bool add_references(const void* handle, Kind kind, int change) {
  begin(TIDY);
  const Object* known = find_object(handle);
  const bool is_live = known && known->kind == kind && known->references > 0;
  if (!handle || (trials_done > 0 && !is_live)) return false;
  Object* object = use(handle, kind);
  if (object->is_acquired && object->references + change == 0)
    STOP(call.line, "the buffer is dropped while it is acquired: give it back first, with clEnqueueReleaseGLObjects");
  object->references += change;
  object->release_line = call.line;
  if (kind == QUEUE && change < 0) flush(object);
  return true;
}

#define COUNT_REFERENCES(Name, Type, kind)                                                  \
  cl_int spy_clRetain##Name(Type handle) {                                                  \
    return add_references(handle, kind, 1) ? (clRetain##Name)(handle) : CL_INVALID_VALUE;   \
  }                                                                                         \
  cl_int spy_clRelease##Name(Type handle) {                                                 \
    return add_references(handle, kind, -1) ? (clRelease##Name)(handle) : CL_INVALID_VALUE; \
  }

COUNT_REFERENCES(Context, cl_context, CONTEXT)
COUNT_REFERENCES(CommandQueue, cl_command_queue, QUEUE)
COUNT_REFERENCES(MemObject, cl_mem, BUFFER)
COUNT_REFERENCES(Program, cl_program, PROGRAM)
COUNT_REFERENCES(Kernel, cl_kernel, KERNEL)
COUNT_REFERENCES(Event, cl_event, EVENT)
