// A galaxy of particles that OpenCL moves and OpenGL draws. With cl_khr_gl_sharing the kernel writes straight
// into OpenGL's vertex buffer. Where no device can share, the vertices are copied through the host.
//
//   cc -std=c11 particles.c -o particles -lOpenCL -lglfw -lGL -ldl                (Linux)
//   gcc -std=c11 particles.c -o particles -lOpenCL -lglfw3 -lopengl32 -lgdi32     (Windows)
//
//   particles [--copy] [--egl] [--frames N]
#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#define APIENTRY
#endif

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <CL/cl_gl.h>
#include <GLFW/glfw3.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 1 << 17 };

// As the kernel declares it. `frame` fills it out to 16 bytes, and lets --frames tell a stale vertex.
typedef struct {
  cl_float2 position;
  cl_uchar4 color;
  cl_uint frame;
} Vertex;

// Each star goes round an ellipse, and each ellipse is turned a little from the one inside it. Where they
// crowd, spiral arms appear. `stars` is OpenCL's own: a position, an orbit's size, and an angle along it.
static const char* source =
    "typedef struct { float2 position; uchar4 color; uint frame; } Vertex;\n"
    "float chance(uint n) {\n"
    "  for (int i = 0; i < 3; ++i) n = (n ^ n >> 15) * 0x9E3779B1u + 1;\n"
    "  return n * 0x1p-32f;\n"
    "}\n"
    "kernel void move(global float4* stars, global Vertex* vertices, uint frame) {\n"
    "  const uint i = get_global_id(0);\n"
    "  float size = stars[i].z, angle = stars[i].w;\n"
    "  if (frame == 1) {\n"
    "    size = 1.4f * chance(4 * i) * chance(4 * i + 1);\n"
    "    angle = 2 * M_PI_F * chance(4 * i + 2);\n"
    "  }\n"
    "  angle = fmod(angle + 0.002f / (size + 0.1f), 2 * M_PI_F);\n"
    "  const float turn = 0.001f * frame - 6 * size + 0.7f * chance(4 * i + 3);\n"
    "  const float2 axis = (float2)(cos(turn), sin(turn)), across = (float2)(-axis.y, axis.x);\n"
    "  const float2 position = size * (cos(angle) * axis + 0.72f * sin(angle) * across);\n"
    "  const float4 gold = (float4)(60, 36, 20, 255), blue = (float4)(50, 90, 170, 255);\n"
    "  const float4 color = mix(gold, blue, smoothstep(0.1f, 0.7f, size));\n"
    "  stars[i] = (float4)(position, size, angle);\n"
    "  vertices[i] = (Vertex){position, convert_uchar4(color), frame};\n"
    "}\n";

// The errors that you are likely to meet as you change this program.
static const char* error_name(cl_int status) {
  // clang-format off
#define NAME(code) case code: return #code;
  switch (status) {
    NAME(CL_DEVICE_NOT_AVAILABLE) NAME(CL_COMPILER_NOT_AVAILABLE) NAME(CL_MEM_OBJECT_ALLOCATION_FAILURE)
    NAME(CL_OUT_OF_RESOURCES) NAME(CL_OUT_OF_HOST_MEMORY) NAME(CL_BUILD_PROGRAM_FAILURE)
    NAME(CL_INVALID_VALUE) NAME(CL_INVALID_DEVICE) NAME(CL_INVALID_CONTEXT) NAME(CL_INVALID_COMMAND_QUEUE)
    NAME(CL_INVALID_HOST_PTR) NAME(CL_INVALID_MEM_OBJECT) NAME(CL_INVALID_BUFFER_SIZE)
    NAME(CL_INVALID_BUILD_OPTIONS) NAME(CL_INVALID_KERNEL_NAME) NAME(CL_INVALID_KERNEL_ARGS)
    NAME(CL_INVALID_ARG_INDEX) NAME(CL_INVALID_ARG_SIZE) NAME(CL_INVALID_WORK_GROUP_SIZE)
    NAME(CL_INVALID_OPERATION) NAME(CL_INVALID_GL_OBJECT) NAME(CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR)
    default: return "see CL/cl.h";
  }
  // clang-format on
}

// Every call gives a status: as its result, or through its last argument if it makes an object.
static void check(cl_int status, const char* call) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "%s failed with %d (%s)\n", call, status, error_name(status));
  exit(EXIT_FAILURE);
}
#define CHECK(call) check(call, #call)

// A platform is one vendor's driver. Takes the first GPU of any, or else the first device of any kind.
static cl_device_id find_device(void) {
  cl_platform_id platforms[16];
  cl_uint count = 0;
  if (clGetPlatformIDs(16, platforms, &count) != CL_SUCCESS) count = 0;  // having no driver is an error
  const cl_device_type types[] = {CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ALL};
  for (int t = 0; t < 2; ++t) {
    for (cl_uint p = 0; p < count && p < 16; ++p) {
      cl_device_id device = NULL;
      if (clGetDeviceIDs(platforms[p], types[t], 1, &device, NULL) == CL_SUCCESS && device) return device;
    }
  }
  fputs(
      "There is no OpenCL device. Install your GPU's driver, or one for the CPU:\n"
      "pocl-opencl-icd on Debian and Ubuntu, Intel's CPU runtime on Windows.\n",
      stderr);
  exit(EXIT_FAILURE);
}

// The driver compiles the source now, for this device. If it cannot, its log says why.
static cl_program build_program(cl_context context, cl_device_id device) {
  cl_int status;
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  check(status, "clCreateProgramWithSource");
  status = clBuildProgram(program, 1, &device, "", NULL, NULL);
  if (status == CL_BUILD_PROGRAM_FAILURE) {
    size_t size = 0;
    CHECK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size));
    char* text = malloc(size);
    check(text ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY, "malloc");
    CHECK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, text, NULL));
    fprintf(stderr, "%s\n", text);
    free(text);
  }
  check(status, "clBuildProgram");
  return program;
}

// ---- OpenGL. Version 1.5 needs no shaders, and shares just as the later ones do.

// Windows declares only OpenGL 1.1, so the functions on buffers are looked up as the program runs.
enum { ARRAY_BUFFER = 0x8892, DYNAMIC_DRAW = 0x88E8 };
static void(APIENTRY* genBuffers)(GLsizei, GLuint*);
static void(APIENTRY* bindBuffer)(GLenum, GLuint);
static void(APIENTRY* bufferData)(GLenum, ptrdiff_t, const void*, GLenum);
static void(APIENTRY* getBufferSubData)(GLenum, ptrdiff_t, ptrdiff_t, void*);
static void(APIENTRY* deleteBuffers)(GLsizei, const GLuint*);

static void print_glfw_error(int code, const char* text) {
  fprintf(stderr, "GLFW error %#x: %s\n", (unsigned)code, text);
}

static GLFWwindow* open_window(bool wants_egl) {
  glfwSetErrorCallback(print_glfw_error);
  if (!glfwInit()) exit(EXIT_FAILURE);
  if (wants_egl) glfwWindowHint(GLFW_CONTEXT_CREATION_API, GLFW_EGL_CONTEXT_API);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
  GLFWwindow* window = glfwCreateWindow(960, 540, "Particles", NULL, NULL);
  if (!window) exit(EXIT_FAILURE);
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  genBuffers = (void(APIENTRY*)(GLsizei, GLuint*))glfwGetProcAddress("glGenBuffers");
  bindBuffer = (void(APIENTRY*)(GLenum, GLuint))glfwGetProcAddress("glBindBuffer");
  bufferData = (void(APIENTRY*)(GLenum, ptrdiff_t, const void*, GLenum))glfwGetProcAddress("glBufferData");
  getBufferSubData =
      (void(APIENTRY*)(GLenum, ptrdiff_t, ptrdiff_t, void*))glfwGetProcAddress("glGetBufferSubData");
  deleteBuffers = (void(APIENTRY*)(GLsizei, const GLuint*))glfwGetProcAddress("glDeleteBuffers");
  return window;
}

static void draw(GLFWwindow* window) {
  int width, height;
  glfwGetFramebufferSize(window, &width, &height);
  glViewport(0, 0, width, height);
  glLoadIdentity();
  if (width > 0) glScalef(1.4f * (float)height / (float)width, 1, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
  glEnableClientState(GL_VERTEX_ARRAY);
  glEnableClientState(GL_COLOR_ARRAY);
  glVertexPointer(2, GL_FLOAT, sizeof(Vertex), (void*)offsetof(Vertex, position));
  glColorPointer(4, GL_UNSIGNED_BYTE, sizeof(Vertex), (void*)offsetof(Vertex, color));
  glDrawArrays(GL_POINTS, 0, COUNT);
  glfwSwapBuffers(window);
}

// ---- Sharing

// Names the current OpenGL context and its display in four properties. Returns the window system, or NULL.
static const char* describe_gl(cl_context_properties properties[4]) {
  properties[0] = CL_GL_CONTEXT_KHR;
#ifdef _WIN32
  properties[1] = (cl_context_properties)wglGetCurrentContext();
  properties[2] = CL_WGL_HDC_KHR;
  properties[3] = (cl_context_properties)wglGetCurrentDC();
  return properties[1] ? "WGL" : NULL;
#else
  // Drivers look for both libraries' functions among the global symbols, and Intel's crashes without them.
  void* glx = dlopen("libGL.so.1", RTLD_LAZY | RTLD_GLOBAL);
  void* egl = dlopen("libEGL.so.1", RTLD_LAZY | RTLD_GLOBAL);
  if (!glx || !egl) return NULL;
  void* (*context)(void), *(*display)(void);
  *(void**)&context = dlsym(egl, "eglGetCurrentContext");
  const bool is_egl = context() != NULL;
  if (!is_egl) *(void**)&context = dlsym(glx, "glXGetCurrentContext");
  *(void**)&display = is_egl ? dlsym(egl, "eglGetCurrentDisplay") : dlsym(glx, "glXGetCurrentDisplay");
  properties[1] = (cl_context_properties)context();
  properties[2] = is_egl ? CL_EGL_DISPLAY_KHR : CL_GLX_DISPLAY_KHR;
  properties[3] = (cl_context_properties)display();
  return is_egl ? "EGL" : "GLX";
#endif
}

typedef cl_int(CL_API_CALL* GetGlContextInfo)(const cl_context_properties*, cl_gl_context_info, size_t, void*,
                                              size_t*);

// Whether it is safe to ask a driver about sharing: one that has never heard of it may crash. Those that have
// list the extension, except that NVIDIA's may share without listing it.
static bool may_share(cl_platform_id platform) {
  static char extensions[1 << 16];
  cl_device_id device = NULL;
  cl_uint vendor = 0;
  if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) != CL_SUCCESS || !device) return false;
  CHECK(clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, sizeof extensions, extensions, NULL));
  CHECK(clGetDeviceInfo(device, CL_DEVICE_VENDOR_ID, sizeof vendor, &vendor, NULL));
  return strstr(extensions, "cl_khr_gl_sharing") || vendor == 0x10DE;
}

// A context on the device that draws the window, or NULL. Each driver is asked for that device, since a
// context may accept the properties and still be unable to share.
static cl_context share_with_gl(const cl_context_properties gl[4], cl_device_id* device) {
  cl_platform_id platforms[16];
  cl_uint count = 0;
  if (clGetPlatformIDs(16, platforms, &count) != CL_SUCCESS) return NULL;
  for (cl_uint p = 0; p < count && p < 16; ++p) {
    const cl_context_properties properties[] = {
        CL_CONTEXT_PLATFORM, (cl_context_properties)platforms[p], gl[0], gl[1], gl[2], gl[3], 0};
    GetGlContextInfo ask;
    *(void**)&ask = clGetExtensionFunctionAddressForPlatform(platforms[p], "clGetGLContextInfoKHR");
    if (!ask || !may_share(platforms[p])) continue;
    *device = NULL;
    cl_int status = ask(properties, CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, sizeof(cl_device_id), device, NULL);
    if (status != CL_SUCCESS || !*device) continue;
    cl_context context = clCreateContext(properties, 1, device, NULL, NULL, &status);
    if (context) return context;
    fprintf(stderr, "A context that shares was refused with %d (%s)\n", status, error_name(status));
  }
  return NULL;
}

// Whether OpenGL holds what the kernel wrote in that frame. OpenCL's side is read from its own buffer.
static bool verify(cl_command_queue queue, cl_mem star_buffer, cl_uint frame) {
  static cl_float4 stars[COUNT];
  static Vertex held[COUNT];
  CHECK(clEnqueueReadBuffer(queue, star_buffer, CL_TRUE, 0, sizeof stars, stars, 0, NULL, NULL));
  getBufferSubData(ARRAY_BUFFER, 0, sizeof held, held);
  int right = 0;
  for (int i = 0; i < COUNT; ++i) {
    const cl_float2 position = held[i].position;
    right += held[i].frame == frame && position.s[0] == stars[i].s[0] && position.s[1] == stars[i].s[1];
  }
  printf("After %u frames, OpenGL holds %d of the %d vertices that the kernel wrote.\n", frame, right, COUNT);
  return right == COUNT;
}

int main(int argc, char** argv) {
  bool wants_copy = false, wants_egl = false;
  long frames = 0;
  for (int i = 1; i < argc; ++i) {
    char* rest = NULL;
    if (strcmp(argv[i], "--copy") == 0) {
      wants_copy = true;
    } else if (strcmp(argv[i], "--egl") == 0) {
      wants_egl = true;
    } else {
      if (strcmp(argv[i], "--frames") == 0 && ++i < argc) frames = strtol(argv[i], &rest, 10);
      if (rest && *rest == '\0' && frames > 0) continue;
      fputs("usage: particles [--copy] [--egl] [--frames N], where N is 1 or more\n", stderr);
      return 2;
    }
  }

  // 1. OpenGL comes first. Its buffer must have its storage before OpenCL can wrap it.
  static Vertex staging[COUNT];  // only the copy uses it
  GLFWwindow* window = open_window(wants_egl);
  GLuint gl_buffer;
  genBuffers(1, &gl_buffer);
  bindBuffer(ARRAY_BUFFER, gl_buffer);
  bufferData(ARRAY_BUFFER, sizeof staging, NULL, DYNAMIC_DRAW);
  glFinish();

  // 2. A context that shares, and the wrapper; or else an ordinary context and an ordinary buffer.
  cl_context_properties gl[4];
  const char* window_system = wants_copy ? NULL : describe_gl(gl);
  cl_device_id device = NULL;
  cl_context context = window_system ? share_with_gl(gl, &device) : NULL;
  cl_int status;
  cl_mem vertices = NULL;
  if (context) {
    vertices = clCreateFromGLBuffer(context, CL_MEM_WRITE_ONLY, gl_buffer, &status);
    if (!vertices) fprintf(stderr, "clCreateFromGLBuffer failed with %d (%s)\n", status, error_name(status));
  } else {
    device = find_device();
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status, "clCreateContext");
  }
  const bool shares = vertices != NULL;
  if (!shares) vertices = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof staging, NULL, &status);
  check(status, "clCreateBuffer");

  char name[256];
  CHECK(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL));
  printf("OpenCL: %s\nOpenGL: %s\n", name, (const char*)glGetString(GL_RENDERER));
  if (shares)
    printf("Sharing through %s.\n", window_system);
  else
    printf("Copying, %s.\n", wants_copy ? "as asked" : "since no OpenCL device can share with this window");

  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  check(status, "clCreateCommandQueue");
  cl_program program = build_program(context, device);
  cl_kernel kernel = clCreateKernel(program, "move", &status);
  check(status, "clCreateKernel");
  cl_mem stars = clCreateBuffer(context, CL_MEM_READ_WRITE, COUNT * sizeof(cl_float4), NULL, &status);
  check(status, "clCreateBuffer");
  CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &stars));
  CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &vertices));

  // 3. In each frame the two take turns. Neither sees the other's queue, so each finishes first.
  const size_t work_items = COUNT;
  cl_uint frame = 0;
  do {
    ++frame;
    CHECK(clSetKernelArg(kernel, 2, sizeof frame, &frame));
    if (shares) {
      glFinish();
      CHECK(clEnqueueAcquireGLObjects(queue, 1, &vertices, 0, NULL, NULL));
      CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &work_items, NULL, 0, NULL, NULL));
      CHECK(clEnqueueReleaseGLObjects(queue, 1, &vertices, 0, NULL, NULL));
      CHECK(clFinish(queue));
    } else {
      CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &work_items, NULL, 0, NULL, NULL));
      CHECK(clEnqueueReadBuffer(queue, vertices, CL_TRUE, 0, sizeof staging, staging, 0, NULL, NULL));
      bufferData(ARRAY_BUFFER, sizeof staging, staging, DYNAMIC_DRAW);
    }
    draw(window);
    glfwPollEvents();
  } while (frame != (cl_uint)frames && !glfwWindowShouldClose(window) &&
           !glfwGetKey(window, GLFW_KEY_ESCAPE));

  const bool is_right = frames == 0 || verify(queue, stars, frame);
  const GLenum gl_error = glGetError();
  if (gl_error != GL_NO_ERROR) fprintf(stderr, "OpenGL failed with %#x\n", gl_error);

  // 4. OpenCL's objects go first, while what they share still exists.
  CHECK(clReleaseMemObject(stars));
  CHECK(clReleaseMemObject(vertices));
  CHECK(clReleaseKernel(kernel));
  CHECK(clReleaseProgram(program));
  CHECK(clReleaseCommandQueue(queue));
  CHECK(clReleaseContext(context));
  deleteBuffers(1, &gl_buffer);
  glfwTerminate();
  return is_right && gl_error == GL_NO_ERROR ? EXIT_SUCCESS : EXIT_FAILURE;
}
