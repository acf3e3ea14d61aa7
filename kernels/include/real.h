// One source for two precisions: `real` is double where KS_REAL_DOUBLE is defined, and float elsewhere.
#pragma once

#ifdef KS_REAL_DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
typedef double2 real2;
typedef double4 real4;
typedef double8 real8;
typedef double16 real16;
typedef double8 real_line;  // one cache line
#define REALS_IN_LINE 8
#define REAL(literal) literal
#else
typedef float real;
typedef float2 real2;
typedef float4 real4;
typedef float8 real8;
typedef float16 real16;
typedef float16 real_line;
#define REALS_IN_LINE 16
#define REAL(literal) literal##f
#endif
