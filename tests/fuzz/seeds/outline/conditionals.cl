#define FAST \
  1
#ifdef FAST
kernel __attribute__((reqd_work_group_size(8, 8, 1))) void draw(global const float4* restrict in, int n) {
  printf("kernel void not_this() {\" %c", '"');  // kernel void nor_this()
}
#else
kernel void draw(void);
#endif
#if 0
kernel void hidden() {}
#elif 1
/* kernel void */ __kernel void shown(float values[4]) {}
#endif
