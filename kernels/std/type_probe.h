// KS_KIND(T) tells the host what numbers a type is: 32 times its place in ks::Scalar, plus its lanes.
// For any other type it is 0.
#define KS_IS(T, Other, scalar, lanes) (__builtin_types_compatible_p(T, Other) * (32 * scalar + lanes))
#define KS_VECTORS(T, S, scalar)                                                                                   \
  (KS_IS(T, S##2, scalar, 2) + KS_IS(T, S##3, scalar, 3) + KS_IS(T, S##4, scalar, 4) + KS_IS(T, S##8, scalar, 8) + \
   KS_IS(T, S##16, scalar, 16))
#define KS_FAMILY(T, S, scalar) (KS_IS(T, S, scalar, 1) + KS_VECTORS(T, S, scalar))

#ifdef KS_FP64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define KS_DOUBLES(T) KS_FAMILY(T, double, 9)
#else
#define KS_DOUBLES(T) 0
#endif

#ifdef KS_FP16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define KS_HALVES(T) KS_FAMILY(T, half, 10)
#else
#define KS_HALVES(T) KS_IS(T, half, 10, 1)
#endif

#define KS_KIND(T)                                                                                       \
  (KS_IS(T, signed char, 0, 1) + KS_IS(T, bool, 1, 1) + KS_FAMILY(T, char, 0) + KS_FAMILY(T, uchar, 1) + \
   KS_FAMILY(T, short, 2) + KS_FAMILY(T, ushort, 3) + KS_FAMILY(T, int, 4) + KS_FAMILY(T, uint, 5) +     \
   KS_FAMILY(T, long, 6) + KS_FAMILY(T, ulong, 7) + KS_FAMILY(T, float, 8) + KS_DOUBLES(T) + KS_HALVES(T))
