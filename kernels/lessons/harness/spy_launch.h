// Arguments and launches, held to what the trial says of the kernel. On a CPU a bad one could corrupt the harness.
#pragma once

#include <math.h>

#include "order.h"

static struct {
  long reach[2];  // how far the launches have gone in each dimension
  int line;
} launched;

static void check_number(cl_uint index, double value) {
  const Parameter* parameter = &trial.parameters[index];
  if (isnan(parameter->amount) || fabs(value - parameter->amount) < 1e-4) return;
  STOP(call.line, "argument %u of the kernel is the %s `%s`, which should be %g, but it gets %g", index,
       parameter->role == INT ? "int" : "float", parameter->name, parameter->amount, value);
}

cl_int spy_clSetKernelArg(cl_kernel handle, cl_uint index, size_t size, const void* value) {
  begin(WORK);
  Object* kernel = use(handle, KERNEL);
  const Role role = value && index < MAX_PARAMETERS ? trial.parameters[index].role : 0;
  if (role == INT && size == sizeof(cl_int)) check_number(index, *(const cl_int*)value);
  float nudged;
  if (role == FLOAT && size == sizeof nudged) {
    check_number(index, *(const float*)value);
    nudged = *(const float*)value + trial.nudge;
    value = &nudged;
  }
  if ((role & READ_AND_WRITTEN) && size == sizeof(cl_mem)) {
    kernel->buffers[index] = *(const cl_mem*)value;
    if (!find_object(kernel->buffers[index])) {
      STOP(call.line,
           "argument %u of the kernel is the buffer `%s`: make a cl_mem for it, and give that variable's "
           "address",
           index, trial.parameters[index].name);
    }
    use(kernel->buffers[index], BUFFER);
  }
  return FORWARD(clSetKernelArg, handle, index, size, value);
}

static void check_buffer(const Object* buffer, const Parameter* parameter) {
  if (buffer->bytes < parameter->amount) {
    STOP(buffer->line, "this buffer has %ld bytes, but as the kernel's `%s` it needs %.0f", buffer->bytes,
         parameter->name, parameter->amount);
  }
  const bool reads = parameter->role & READ, writes = parameter->role & WRITTEN;
  if ((reads && (buffer->flags & CL_MEM_WRITE_ONLY)) || (writes && (buffer->flags & CL_MEM_READ_ONLY))) {
    STOP(buffer->line, "the kernel %s `%s`, which this buffer's flags forbid: they say what kernels may do with it",
         buffer->flags & CL_MEM_READ_ONLY ? "writes" : "reads", parameter->name);
  }
  if (reads && !buffer->is_filled)
    STOP(call.line, "the kernel reads `%s`, but nothing has been copied to that buffer", parameter->name);
  if (buffer->mapping) STOP(call.line, "the kernel's `%s` is still mapped: unmap it first", parameter->name);
}

static void check_range(cl_uint dimensions, const size_t* offset, const size_t* size) {
  const cl_uint needed = trial.work[1] ? 2 : 1;
  if (!size || dimensions < needed || dimensions > 3)
    STOP(call.line, "the kernel needs a global size in %s", needed == 1 ? "one dimension" : "two dimensions, x and y");
  for (cl_uint axis = 0; axis < needed; ++axis) {
    const long reach = (long)(size[axis] + (offset ? offset[axis] : 0));
    if (reach > trial.work[axis] * (trial.tolerates_extra_work ? 2 : 1) + (trial.tolerates_extra_work ? 1024 : 0)) {
      STOP(call.line, "the launch has %ld work-items in dimension %u, but there is work for only %ld", reach, axis,
           trial.work[axis]);
    }
    if (reach > launched.reach[axis]) launched.reach[axis] = reach;
  }
  launched.line = call.line;
}

cl_int spy_clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel handle, cl_uint dimensions, const size_t* offset,
                                  const size_t* size, const size_t* group, cl_uint waits, const cl_event* wait_list,
                                  cl_event* event) {
  Command* command = prepare(LAUNCH, queue, waits, wait_list);
  const Object* kernel = use(handle, KERNEL);
  check_range(dimensions, offset, size);
  for (int index = 0; index < MAX_PARAMETERS; ++index) {
    if (!kernel->buffers[index]) continue;
    check_buffer(use(kernel->buffers[index], BUFFER), &trial.parameters[index]);
    touch(command, kernel->buffers[index], trial.parameters[index].role & WRITTEN);
  }
  return submit(
      FORWARD(clEnqueueNDRangeKernel, queue, handle, dimensions, offset, size, group, waits, wait_list, event), event,
      false);
}

static void check_launched(void) {
  if (count_commands(LAUNCH) == 0) fail(0, "the kernel never runs: launch it with clEnqueueNDRangeKernel");
  for (int axis = 0; axis < 2; ++axis) {
    if (launched.reach[axis] >= trial.work[axis]) continue;
    fail(launched.line, "the launch has %ld work-items in dimension %d, but there is work for %ld",
         launched.reach[axis], axis, trial.work[axis]);
  }
}
