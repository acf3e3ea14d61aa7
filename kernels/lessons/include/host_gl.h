// OpenGL 3.3 with no window, through EGL. Both are loaded as the program runs, so it needs neither's headers.
// Include host_setup.h first.
#pragma once

#include <dlfcn.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned GLenum, GLuint;

enum {
  EGL_NONE = 0x3038,
  EGL_CONTEXT_MAJOR_VERSION = 0x3098,
  EGL_OPENGL_API = 0x30A2,
  EGL_CONTEXT_MINOR_VERSION = 0x30FB,
  EGL_PLATFORM_DEVICE_EXT = 0x313F,
  GL_POINTS = 0,
  GL_ONE = 1,
  GL_BLEND = 0x0BE2,
  GL_FLOAT = 0x1406,
  GL_RGBA = 0x1908,
  GL_COLOR_BUFFER_BIT = 0x4000,
  GL_RGBA16F = 0x881A,
  GL_ARRAY_BUFFER = 0x8892,
  GL_DYNAMIC_DRAW = 0x88E8,
  GL_FRAGMENT_SHADER = 0x8B30,
  GL_VERTEX_SHADER = 0x8B31,
  GL_COLOR_ATTACHMENT0 = 0x8CE0,
  GL_FRAMEBUFFER = 0x8D40,
  GL_RENDERBUFFER = 0x8D41,
};

// clang-format off
#define GL_FUNCTIONS(X) \
  X(unsigned, eglQueryDevicesEXT, int, void**, int*) \
  X(void*, eglGetPlatformDisplayEXT, GLenum, void*, const int*) \
  X(unsigned, eglInitialize, void*, int*, int*) \
  X(unsigned, eglBindAPI, GLenum) \
  X(void*, eglCreateContext, void*, void*, void*, const int*) \
  X(unsigned, eglMakeCurrent, void*, void*, void*, void*) \
  X(unsigned, eglDestroyContext, void*, void*) \
  X(void*, eglGetCurrentContext, void) \
  X(void*, eglGetCurrentDisplay, void) \
  X(void, glFinish, void) \
  X(void, glFlush, void) \
  X(void, glGenBuffers, int, GLuint*) \
  X(void, glBindBuffer, GLenum, GLuint) \
  X(void, glBufferData, GLenum, intptr_t, const void*, GLenum) \
  X(void, glBufferSubData, GLenum, intptr_t, intptr_t, const void*) \
  X(void, glDeleteBuffers, int, const GLuint*) \
  X(void, glGenVertexArrays, int, GLuint*) \
  X(void, glBindVertexArray, GLuint) \
  X(void, glEnableVertexAttribArray, GLuint) \
  X(void, glVertexAttribPointer, GLuint, int, GLenum, unsigned char, int, const void*) \
  X(void, glGenRenderbuffers, int, GLuint*) \
  X(void, glBindRenderbuffer, GLenum, GLuint) \
  X(void, glRenderbufferStorage, GLenum, GLenum, int, int) \
  X(void, glGenFramebuffers, int, GLuint*) \
  X(void, glBindFramebuffer, GLenum, GLuint) \
  X(void, glFramebufferRenderbuffer, GLenum, GLenum, GLenum, GLuint) \
  X(GLuint, glCreateShader, GLenum) \
  X(void, glShaderSource, GLuint, int, const char* const*, const int*) \
  X(void, glCompileShader, GLuint) \
  X(GLuint, glCreateProgram, void) \
  X(void, glAttachShader, GLuint, GLuint) \
  X(void, glLinkProgram, GLuint) \
  X(void, glUseProgram, GLuint) \
  X(void, glViewport, int, int, int, int) \
  X(void, glEnable, GLenum) \
  X(void, glBlendFunc, GLenum, GLenum) \
  X(void, glPointSize, float) \
  X(void, glClear, unsigned) \
  X(void, glDrawArrays, GLenum, int, int) \
  X(void, glReadPixels, int, int, int, int, GLenum, GLenum, void*)
// clang-format on

#define DECLARE(Result, name, ...) static Result (*name)(__VA_ARGS__);
GL_FUNCTIONS(DECLARE)
#undef DECLARE

static void* (*eglGetProcAddress)(const char* name);

static inline void require_gl(int holds, const char* otherwise) {
  if (holds) return;
  fprintf(stderr, "OpenGL cannot be used: %s\n", otherwise);
  exit(77);
}

// Makes a context on the first device that allows one, and makes it current.
static inline void open_gl(void) {
  // Some OpenCL drivers look for the functions of both libraries among the program's global symbols.
  void* egl = dlopen("libEGL.so.1", RTLD_LAZY | RTLD_GLOBAL);
  require_gl(egl && dlopen("libGL.so.1", RTLD_LAZY | RTLD_GLOBAL), "libEGL.so.1 or libGL.so.1 is not installed");
  *(void**)&eglGetProcAddress = dlsym(egl, "eglGetProcAddress");
  require_gl(eglGetProcAddress != NULL, "there is no eglGetProcAddress");
#define LOAD(Result, name, ...) require_gl((*(void**)& name = eglGetProcAddress(#name)) != NULL, "there is no " #name);
  GL_FUNCTIONS(LOAD)
#undef LOAD

  const int version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
  void* devices[16];
  int count = 0;
  eglQueryDevicesEXT(16, devices, &count);
  for (int i = 0; i < count && !eglGetCurrentContext(); ++i) {
    void* display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) continue;
    eglMakeCurrent(display, NULL, NULL, eglCreateContext(display, NULL, NULL, version));
  }
  require_gl(eglGetCurrentContext() != NULL, "no device gives a context of version 3.3 through EGL");
}

// Whatever the context still owns goes with it.
static inline void close_gl(void) {
  void *display = eglGetCurrentDisplay(), *context = eglGetCurrentContext();
  eglMakeCurrent(display, NULL, NULL, NULL);
  eglDestroyContext(display, context);
}

// Whether it is safe to ask a driver about sharing: one that has never heard of it may crash. Those that have
// list the extension, except that NVIDIA's may share without listing it.
static inline bool may_share(cl_platform_id platform) {
  static char extensions[1 << 16];
  cl_device_id device = NULL;
  cl_uint vendor = 0;
  if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) != CL_SUCCESS || !device) return false;
  check(clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, sizeof extensions, extensions, NULL), "clGetDeviceInfo");
  check(clGetDeviceInfo(device, CL_DEVICE_VENDOR_ID, sizeof vendor, &vendor, NULL), "clGetDeviceInfo");
  return strstr(extensions, "cl_khr_gl_sharing") || vendor == 0x10DE;
}
