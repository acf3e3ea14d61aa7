// The commands that move data or only keep order, and the host's waits.
#pragma once

#include "order.h"

#define EVENT_PARAMETERS cl_uint waits, const cl_event *wait_list, cl_event *event
#define SUBMIT(blocks, name, ...) submit(FORWARD(name, __VA_ARGS__, waits, wait_list, event), event, blocks)

static void touch_result(Command* command, cl_mem buffer) {
  if (touch(command, buffer, false)->is_filled) return;
  fail(call.line, "%s fetches a buffer that nothing has written yet: launch the kernel first", call.name);
}

cl_int spy_clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t bytes,
                                const void* host, EVENT_PARAMETERS) {
  touch(prepare(UPLOAD, queue, waits, wait_list), buffer, true);
  return SUBMIT(blocks, clEnqueueWriteBuffer, queue, buffer, blocks, offset, bytes, host);
}

cl_int spy_clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t bytes,
                               void* host, EVENT_PARAMETERS) {
  touch_result(prepare(DOWNLOAD, queue, waits, wait_list), buffer);
  return SUBMIT(blocks, clEnqueueReadBuffer, queue, buffer, blocks, offset, bytes, host);
}

cl_int spy_clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset,
                               size_t bytes, EVENT_PARAMETERS) {
  Command* command = prepare(OTHER, queue, waits, wait_list);
  touch(command, from, false);
  touch(command, to, true);
  return SUBMIT(false, clEnqueueCopyBuffer, queue, from, to, from_offset, to_offset, bytes);
}

cl_int spy_clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t pattern_bytes,
                               size_t offset, size_t bytes, EVENT_PARAMETERS) {
  touch(prepare(OTHER, queue, waits, wait_list), buffer, true);
  return SUBMIT(false, clEnqueueFillBuffer, queue, buffer, pattern, pattern_bytes, offset, bytes);
}

void* spy_clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags, size_t offset,
                             size_t bytes, EVENT_PARAMETERS, cl_int* status) {
  const Object* known = find_object(buffer);
  const bool fetches = (flags & CL_MAP_READ) && known && known->is_filled;
  Object* object = touch(prepare(fetches ? DOWNLOAD : UPLOAD, queue, waits, wait_list), buffer, flags != CL_MAP_READ);
  void* host = CREATE(clEnqueueMapBuffer, queue, buffer, blocks, flags, offset, bytes, waits, wait_list, event);
  if (status) *status = call.status;
  if (submit(end(call.status), event, blocks) == CL_SUCCESS) object->mapping = flags;
  return host;
}

cl_int spy_clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem buffer, void* host, EVENT_PARAMETERS) {
  Command* command = prepare(OTHER, queue, waits, wait_list);
  touch(command, buffer, use(buffer, BUFFER)->mapping != CL_MAP_READ)->mapping = 0;
  return SUBMIT(false, clEnqueueUnmapMemObject, queue, buffer, host);
}

cl_int spy_clEnqueueMarkerWithWaitList(cl_command_queue queue, EVENT_PARAMETERS) {
  prepare(MARKER, queue, waits, wait_list);
  return SUBMIT(false, clEnqueueMarkerWithWaitList, queue);
}

cl_int spy_clEnqueueBarrierWithWaitList(cl_command_queue queue, EVENT_PARAMETERS) {
  prepare(BARRIER, queue, waits, wait_list);
  return SUBMIT(false, clEnqueueBarrierWithWaitList, queue);
}

cl_int spy_clFlush(cl_command_queue queue) {
  begin(TIDY);
  flush(use(queue, QUEUE));
  return FORWARD(clFlush, queue);
}

cl_int spy_clFinish(cl_command_queue handle) {
  bool is_idle = true;
  for (int at = 0; at < command_count; ++at) is_idle &= commands[at].queue->handle != handle || commands[at].wait.name;
  begin(is_idle ? TIDY : WAIT);
  if (!handle && calls.failure.name) return CL_INVALID_COMMAND_QUEUE;
  const Object* queue = use(handle, QUEUE);
  flush(queue);
  for (int at = 0; at < command_count; ++at) {
    if (commands[at].queue == queue) await(at);
  }
  return FORWARD(clFinish, handle);
}

cl_int spy_clWaitForEvents(cl_uint count, const cl_event* events) {
  begin(WAIT);
  for (cl_uint at = 0; events && at < count; ++at) flush(commands[use(events[at], EVENT)->command].queue);
  for (cl_uint at = 0; events && at < count; ++at) await(use(events[at], EVENT)->command);
  return FORWARD(clWaitForEvents, count, events);
}
