// The answer sees one platform with one device, the one being checked, which is of whatever type it asks for.
#pragma once

#include "objects.h"

static cl_platform_id the_platform;
static cl_device_id the_device;

// A layer may have added to the name, so one that only starts alike will do if there is no better.
static void choose_device(const char* wanted) {
  enum { ROOM = 32 };
  cl_platform_id platforms[ROOM];
  cl_uint platform_count = 0;
  (clGetPlatformIDs)(ROOM, platforms, &platform_count);
  for (cl_uint p = 0; p < platform_count && p < ROOM; ++p) {
    cl_device_id devices[ROOM];
    cl_uint device_count = 0;
    if ((clGetDeviceIDs)(platforms[p], CL_DEVICE_TYPE_ALL, ROOM, devices, &device_count) != CL_SUCCESS) continue;
    for (cl_uint d = 0; d < device_count && d < ROOM; ++d) {
      char name[512] = "";
      clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof name, name, NULL);
      const bool is_exact = strcmp(name, wanted) == 0;
      if (!is_exact && (the_device || !strstr(name, wanted))) continue;
      the_platform = platforms[p];
      the_device = devices[d];
      if (is_exact) return;
    }
  }
  if (!the_device) skip("a program built with this compiler does not find the OpenCL device");
}

static cl_int list_one(const void* handle, cl_uint room, void* list, cl_uint* count) {
  if (list ? room == 0 : !count) return end(CL_INVALID_VALUE);
  if (count) *count = call.status == CL_SUCCESS;
  if (list && call.status == CL_SUCCESS) memcpy(list, &handle, sizeof handle);
  return end(call.status);
}

static void check_devices(cl_uint count, const cl_device_id* devices) {
  if (count == 0 || !devices || devices[0] == the_device) return;
  STOP(call.line, "%s is given something that is not a device: pass on what clGetDeviceIDs found", call.name);
}

cl_int spy_clGetPlatformIDs(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
  begin(WORK);
  return list_one(the_platform, room, platforms, count);
}

cl_int spy_clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id* devices,
                          cl_uint* count) {
  begin(WORK);
  if (platform != the_platform) STOP(call.line, "clGetDeviceIDs needs a platform that clGetPlatformIDs found");
  return type ? list_one(the_device, room, devices, count) : end(CL_INVALID_DEVICE_TYPE);
}

typedef void(CL_CALLBACK* ContextCallback)(const char*, const void*, size_t, void*);

cl_context spy_clCreateContext(const cl_context_properties* properties, cl_uint count, const cl_device_id* devices,
                               ContextCallback notify, void* data, cl_int* status) {
  begin(WORK);
  check_devices(count, devices);
  if (trial.check_properties) trial.check_properties(properties);
  return enter(CONTEXT, CREATE(clCreateContext, properties, count, devices, notify, data), status)->handle;
}

cl_context spy_clCreateContextFromType(const cl_context_properties* properties, cl_device_type type,
                                       ContextCallback notify, void* data, cl_int* status) {
  (void)type;
  return spy_clCreateContext(properties, 1, &the_device, notify, data, status);
}
