// Which commands are sure to end before which, by the specification: through an in-order queue, a barrier, a wait list
// or a wait by the host. Any others may run at once on some device, whatever this one does.
#pragma once

#include "objects.h"

enum { MAX_COMMANDS = 1024 };

typedef enum { UPLOAD, LAUNCH, DOWNLOAD, ACQUIRE, RELEASE, MARKER, BARRIER, OTHER } Job;

typedef struct {
  Job job;
  Call call;
  const Object* queue;
  bool follows[MAX_COMMANDS];
  const Object* buffers[MAX_PARAMETERS];
  bool writes[MAX_PARAMETERS];
  bool is_flushed;
  Call wait;          // the call by which the host learnt that it had ended, if any
  int first_to_know;  // the first command to be enqueued after that
} Command;

static Command commands[MAX_COMMANDS];
static int command_count;

static void follow(Command* command, int earlier) {
  command->follows[earlier] = true;
  for (int at = 0; at < earlier; ++at) command->follows[at] |= commands[earlier].follows[at];
}

// Describes the next command. It counts once it is given to `submit`.
static Command* prepare(Job job, cl_command_queue queue, cl_uint waits, const cl_event* wait_list) {
  begin(WORK);
  if (command_count == MAX_COMMANDS) STOP(call.line, "the program enqueues far more commands than it needs");
  Command* command = &commands[command_count];
  *command = (Command){.job = job, .call = call, .queue = use(queue, QUEUE)};
  const bool follows_queue = !(command->queue->flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) ||
                             ((job == MARKER || job == BARRIER) && waits == 0);
  for (int at = command_count - 1; at >= 0; --at) {
    const bool is_ahead = commands[at].queue == command->queue && (follows_queue || commands[at].job == BARRIER);
    if (!command->follows[at] && (is_ahead || commands[at].wait.name)) follow(command, at);
  }
  for (cl_uint at = 0; wait_list && at < waits; ++at) follow(command, use(wait_list[at], EVENT)->command);
  return command;
}

static void check_no_race(const Command* command, const Object* buffer, bool writes) {
  for (int at = command_count - 1; at >= 0; --at) {
    const Command* other = &commands[at];
    for (int slot = 0; slot < MAX_PARAMETERS && !command->follows[at]; ++slot) {
      if (other->buffers[slot] != buffer || !(writes || other->writes[slot])) continue;
      STOP(call.line, "%s may %s a buffer while an earlier %s, of line %d, still %s it: wait for that command's event",
           call.name, writes ? "overwrite" : "read", other->call.name, other->call.line,
           other->writes[slot] ? "writes" : "reads");
    }
  }
}

static Object* touch(Command* command, cl_mem handle, bool writes) {
  Object* buffer = use(handle, BUFFER);
  if (buffer->is_shared && !buffer->is_acquired) {
    STOP(call.line,
         "%s uses a buffer that OpenGL holds: put it between clEnqueueAcquireGLObjects and "
         "clEnqueueReleaseGLObjects",
         call.name);
  }
  check_no_race(command, buffer, writes);
  int slot = 0;
  while (slot < MAX_PARAMETERS - 1 && command->buffers[slot]) ++slot;
  command->buffers[slot] = buffer;
  command->writes[slot] = writes;
  buffer->is_filled |= writes;
  return buffer;
}

static void flush(const Object* queue) {
  for (int at = 0; at < command_count; ++at) commands[at].is_flushed |= commands[at].queue == queue;
}

// The host waits for a command, whose own queue has been flushed.
static void await(int awaited) {
  if (commands[awaited].wait.name) return;
  for (int at = 0; at <= awaited; ++at) {
    Command* command = &commands[at];
    if (command->wait.name || !(at == awaited || commands[awaited].follows[at])) continue;
    if (!command->is_flushed) {
      fail(call.line,
           "%s may wait for ever: it depends on the %s of line %d, whose queue may hold that back until "
           "you call clFlush on it",
           call.name, command->call.name, command->call.line);
    }
    command->wait = call;
    command->first_to_know = command_count;
  }
}

static cl_int submit(cl_int status, const cl_event* event, bool blocks) {
  if (status != CL_SUCCESS) return status;
  const int index = command_count++;
  if (event) {
    enter(EVENT, *event, NULL)->command = index;
    (clRetainEvent)(*event);  // until the trial ends, so that no other event takes its address
  }
  if (blocks) {
    flush(commands[index].queue);
    await(index);
  }
  return status;
}

static int count_commands(Job job) {
  int count = 0;
  for (int at = 0; at < command_count; ++at) count += commands[at].job == job;
  return count;
}

static void check_downloads_awaited(void) {
  for (const Command* command = commands; command < commands + command_count; ++command) {
    if (command->job != DOWNLOAD || command->wait.name) continue;
    fail(command->call.line,
         "this %s does not block, and may not have ended when the picture is saved: wait for it "
         "first, with clWaitForEvents or clFinish",
         command->call.name);
  }
}
