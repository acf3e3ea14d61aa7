#pragma once
kernel void first(read_only image2d_t in, write_only image2d_t out) {}
/* between */
__kernel void second(__read_only image2d_t in, __write_only image2d_t out) {}
