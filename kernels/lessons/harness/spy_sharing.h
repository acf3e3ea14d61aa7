// cl_khr_gl_sharing, and the OpenGL calls that must take turns with it. The answer finds those through dlsym and
// eglGetProcAddress, and is handed the spy's. The harness defines `check_drawn`, which sees the buffer at each draw.
#pragma once

#include <stdint.h>

#include "harness.h"

enum { GL_ARRAY_BUFFER = 0x8892 };

static void check_drawn(const void* contents);

static struct {
  void* (*find)(const char* name);  // the real eglGetProcAddress
  void* contents;                   // of the answer's buffer: what it was made with, and then what was last drawn
  long bytes;
  bool is_busy;  // OpenGL has commands on the buffer that nobody has waited for
  const Object* wrapper;
  const Command* last_handover;
} gl;

#define REAL(name) ((__typeof__(spy_##name)*)gl.find(#name))

static void* current(const char* getter) {
  return gl.find ? ((void* (*)(void))gl.find(getter))() : NULL;
}

// ---- OpenCL's side

static void check_property(const cl_context_properties* list, cl_context_properties key, const char* name,
                           const void* wanted, const char* source) {
  while (list && *list != 0 && *list != key) list += 2;
  if (!list || *list == 0)
    STOP(call.line, "the properties given to %s lack %s, followed by %s", call.name, name, source);
  if (list[1] != (cl_context_properties)wanted)
    STOP(call.line, "in the properties given to %s, %s should be followed by %s", call.name, name, source);
}

static void check_sharing_properties(const cl_context_properties* list) {
  if (!current("eglGetCurrentContext")) STOP(call.line, "there is no OpenGL context to share with: open it first");
  check_property(list, CL_GL_CONTEXT_KHR, "CL_GL_CONTEXT_KHR", current("eglGetCurrentContext"),
                 "eglGetCurrentContext()");
  check_property(list, CL_EGL_DISPLAY_KHR, "CL_EGL_DISPLAY_KHR", current("eglGetCurrentDisplay"),
                 "eglGetCurrentDisplay()");
  check_property(list, CL_CONTEXT_PLATFORM, "CL_CONTEXT_PLATFORM", the_platform, "the platform");
}

static int lookup_line;

static cl_int CL_API_CALL spy_clGetGLContextInfoKHR(const cl_context_properties* properties, cl_gl_context_info what,
                                                    size_t room, void* out, size_t* size) {
  (void)what;
  call = (Call){"clGetGLContextInfoKHR", lookup_line, CL_SUCCESS};
  check_sharing_properties(properties);
  if (size) *size = sizeof(cl_device_id);
  return out ? list_one(the_device, room / sizeof(cl_device_id), out, NULL) : CL_SUCCESS;
}

void* spy_clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char* name) {
  begin(TIDY);
  lookup_line = call.line;
  if (strcmp(name, "clGetGLContextInfoKHR") == 0) return (void*)spy_clGetGLContextInfoKHR;
  return (clGetExtensionFunctionAddressForPlatform)(platform, name);
}

cl_mem spy_clCreateFromGLBuffer(cl_context context, cl_mem_flags flags, cl_GLuint name, cl_int* status) {
  begin(WORK);
  use(context, CONTEXT);
  if (gl.wrapper)
    STOP(call.line, "the buffer is wrapped a second time, which is slow: wrap it once, before the frames");
  if (!((unsigned char (*)(cl_GLuint))gl.find("glIsBuffer"))(name)) end(CL_INVALID_GL_OBJECT);
  Object* buffer = enter(BUFFER, CREATE(clCreateFromGLBuffer, context, flags, name), status);
  buffer->flags = flags;
  buffer->bytes = gl.bytes;
  buffer->is_shared = buffer->is_filled = true;
  gl.wrapper = buffer;
  return buffer->handle;
}

static Object* use_shared(cl_uint count, const cl_mem* list) {
  if (count != 1 || !list)
    STOP(call.line, "%s takes a list of buffers: here, 1 and the address of the cl_mem", call.name);
  Object* buffer = use(*list, BUFFER);
  if (!buffer->is_shared) STOP(call.line, "%s needs a buffer that clCreateFromGLBuffer made", call.name);
  return buffer;
}

cl_int spy_clEnqueueAcquireGLObjects(cl_command_queue queue, cl_uint count, const cl_mem* list, EVENT_PARAMETERS) {
  Command* command = prepare(ACQUIRE, queue, waits, wait_list);
  Object* buffer = use_shared(count, list);
  if (buffer->is_acquired) STOP(call.line, "the buffer is acquired already: each acquire needs its release");
  if (gl.is_busy) fail(call.line, "OpenGL may still be using the buffer: call glFinish before you acquire it");
  buffer->is_acquired = true;
  touch(command, *list, true);
  gl.last_handover = command;
  return SUBMIT(false, clEnqueueAcquireGLObjects, queue, count, list);
}

cl_int spy_clEnqueueReleaseGLObjects(cl_command_queue queue, cl_uint count, const cl_mem* list, EVENT_PARAMETERS) {
  Command* command = prepare(RELEASE, queue, waits, wait_list);
  Object* buffer = use_shared(count, list);
  if (!buffer->is_acquired) STOP(call.line, "the buffer is not acquired: call clEnqueueAcquireGLObjects first");
  touch(command, *list, true);
  buffer->is_acquired = false;
  gl.last_handover = command;
  return SUBMIT(false, clEnqueueReleaseGLObjects, queue, count, list);
}

// ---- OpenGL's side

static void spy_glFinish(void) {
  gl.is_busy = false;
  REAL(glFinish)();
}

static unsigned spy_glClientWaitSync(void* fence, unsigned flags, uint64_t nanoseconds) {
  gl.is_busy = false;
  return REAL(glClientWaitSync)(fence, flags, nanoseconds);
}

static void refuse_copy(const char* name) {
  STOP(0, "%s copies from the host, which sharing is there to avoid: let the kernel write OpenGL's own buffer", name);
}

static void spy_glBufferData(unsigned target, intptr_t bytes, const void* data, unsigned usage) {
  if (gl.contents) refuse_copy("a second glBufferData");
  gl.bytes = bytes;
  gl.contents = calloc(bytes, 1);
  if (data) memcpy(gl.contents, data, bytes);
  gl.is_busy = true;
  REAL(glBufferData)(target, bytes, data, usage);
}

static void spy_glBufferSubData(void) {
  refuse_copy("glBufferSubData");
}

static void spy_glDrawArrays(unsigned mode, int first, int count) {
  const Command* last = gl.last_handover;
  if (!gl.wrapper) STOP(0, "OpenGL draws a buffer that OpenCL does not share: wrap it with clCreateFromGLBuffer");
  if (!last) STOP(0, "OpenGL draws before OpenCL has had its turn: acquire the buffer, run the kernel, and release it");
  if (last->job == ACQUIRE) {
    STOP(last->call.line,
         "OpenGL draws while the buffer is still acquired: give it back first, with "
         "clEnqueueReleaseGLObjects");
  }
  if (!last->wait.name)
    STOP(last->call.line, "this release is only enqueued when OpenGL draws: wait for it first, as with clFinish");
  if (last->queue->references > 0) (clFinish)(last->queue->handle);  // the emulation knows fewer ways to wait

  void* contents = malloc(gl.bytes);
  ((void (*)(unsigned, intptr_t, intptr_t, void*))gl.find("glGetBufferSubData"))(GL_ARRAY_BUFFER, 0, gl.bytes,
                                                                                 contents);
  check_drawn(contents);
  free(gl.contents);
  gl.contents = contents;
  gl.is_busy = true;
  REAL(glDrawArrays)(mode, first, count);
}

static void spy_glDeleteBuffers(int count, const unsigned* names) {
  for (const Object* object = objects; object < objects + object_count && !calls.failure.name; ++object) {
    if (object->references == 0 || !(object->is_shared || object->kind == CONTEXT)) continue;
    STOP(object->line, "the %s made here outlives what it shares: call %s before OpenGL is closed",
         kinds[object->kind].noun, kinds[object->kind].release);
  }
  REAL(glDeleteBuffers)(count, names);
}

static void* spy_eglGetProcAddress(const char* name) {
#define REPLACE(function) \
  if (strcmp(name, #function) == 0) return (void*)spy_##function
  REPLACE(glFinish);
  REPLACE(glClientWaitSync);
  REPLACE(glBufferData);
  REPLACE(glBufferSubData);
  REPLACE(glDrawArrays);
  REPLACE(glDeleteBuffers);
  return gl.find(name);
}

void* spy_dlsym(void* library, const char* name) {
  void* symbol = (dlsym)(library, name);
  if (!symbol || strcmp(name, "eglGetProcAddress") != 0) return symbol;
  gl.find = (void* (*)(const char*))symbol;
  return (void*)spy_eglGetProcAddress;
}

static void forget_gl(void) {
  free(gl.contents);
  memset(&gl, 0, sizeof gl);
}
