// What the host lessons have in common: the command line, the names of errors, and saving a picture.
#pragma once

#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

// The positive number at that place of the command line, or `otherwise` if the line is shorter.
static inline double argument(int argc, char** argv, int place, double otherwise) {
  if (place >= argc) return otherwise;
  char* rest;
  const double value = strtod(argv[place], &rest);
  if (*rest == '\0' && value > 0 && value <= 30000) return value;
  fprintf(stderr, "'%s' is not a number above 0 and up to 30000\n", argv[place]);
  exit(2);
}

// Zeroed memory, for `free` to take back.
static inline void* allocate(size_t count, size_t size) {
  void* memory = calloc(count, size);
  if (memory) return memory;
  fputs("out of memory\n", stderr);
  exit(1);
}

static inline const char* error_name(cl_int status) {
#define NAME(code) \
  case code: return #code
  switch (status) {
    NAME(CL_SUCCESS);
    NAME(CL_DEVICE_NOT_FOUND);
    NAME(CL_DEVICE_NOT_AVAILABLE);
    NAME(CL_COMPILER_NOT_AVAILABLE);
    NAME(CL_MEM_OBJECT_ALLOCATION_FAILURE);
    NAME(CL_OUT_OF_RESOURCES);
    NAME(CL_OUT_OF_HOST_MEMORY);
    NAME(CL_PROFILING_INFO_NOT_AVAILABLE);
    NAME(CL_BUILD_PROGRAM_FAILURE);
    NAME(CL_MAP_FAILURE);
    NAME(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    NAME(CL_INVALID_VALUE);
    NAME(CL_INVALID_DEVICE_TYPE);
    NAME(CL_INVALID_PLATFORM);
    NAME(CL_INVALID_DEVICE);
    NAME(CL_INVALID_CONTEXT);
    NAME(CL_INVALID_QUEUE_PROPERTIES);
    NAME(CL_INVALID_COMMAND_QUEUE);
    NAME(CL_INVALID_HOST_PTR);
    NAME(CL_INVALID_MEM_OBJECT);
    NAME(CL_INVALID_BUILD_OPTIONS);
    NAME(CL_INVALID_PROGRAM);
    NAME(CL_INVALID_PROGRAM_EXECUTABLE);
    NAME(CL_INVALID_KERNEL_NAME);
    NAME(CL_INVALID_KERNEL);
    NAME(CL_INVALID_ARG_INDEX);
    NAME(CL_INVALID_ARG_VALUE);
    NAME(CL_INVALID_ARG_SIZE);
    NAME(CL_INVALID_KERNEL_ARGS);
    NAME(CL_INVALID_WORK_DIMENSION);
    NAME(CL_INVALID_WORK_GROUP_SIZE);
    NAME(CL_INVALID_WORK_ITEM_SIZE);
    NAME(CL_INVALID_GLOBAL_OFFSET);
    NAME(CL_INVALID_EVENT_WAIT_LIST);
    NAME(CL_INVALID_EVENT);
    NAME(CL_INVALID_OPERATION);
    NAME(CL_INVALID_GL_OBJECT);
    NAME(CL_INVALID_BUFFER_SIZE);
    NAME(CL_INVALID_GLOBAL_WORK_SIZE);
    NAME(CL_INVALID_PROPERTY);
    case -1000: return "CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR";
    case -1001: return "CL_PLATFORM_NOT_FOUND_KHR";
    default: return "an error that CL/cl.h names";
  }
#undef NAME
}

// Writes out.ppm. The pixels are red, green, blue and a fourth byte that is ignored, row by row from the top.
static inline void save_picture(const cl_uchar4* pixels, int width, int height) {
  FILE* file = fopen("out.ppm", "wb");
  if (file) {
    fprintf(file, "P6\n%d %d\n255\n", width, height);
    for (int i = 0; i < width * height; ++i) fwrite(pixels[i].s, 1, 3, file);
    const int failed = ferror(file);
    if (fclose(file) == 0 && !failed) return;
  }
  perror("out.ppm");
  exit(1);
}
