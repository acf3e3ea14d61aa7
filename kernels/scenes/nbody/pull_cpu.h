// The force sum for CPUs. Each pair is computed once and pulls both ways, which halves the square roots.
// Bodies come in packets of eight, one to a vector lane. Each core adds into a copy of the field of its own.
#pragma once

#include "pull.h"

// As a field, x, y and z are the acceleration and w the potential.
typedef struct {
  float8 x, y, z, w;
} Packet;

// Bodies that meet each packet together, so that it is loaded and stored once for them all.
#define ROWS 4
// Packets whose distances are all found before their pulls. Two short loops overlap better than one long one.
#define STRIP 32

// Twice the inverse root, which saves a multiplication; collect_partial divides the twos out again.
static inline float8 two_over_root(float8 x) {
#ifdef __AVX__
  // The processor's 12-bit guess and one step of Newton's method are quicker than a root and a division.
  const float8 guess = __builtin_ia32_rsqrtps256(x);
  return guess * (3 - x * guess * guess);
#else
  return 2 / sqrt(x);
#endif
}

kernel void pack(global float8* packets, global const float4* midway) {
  const uint p = get_global_id(0);
  const float16 a = vload16(2 * p, (global const float*)midway), b = vload16(2 * p + 1, (global const float*)midway);
  ((global Packet*)packets)[p] = (Packet){(float8)(a.s048c, b.s048c), (float8)(a.s159d, b.s159d),
                                          (float8)(a.s26ae, b.s26ae), (float8)(a.s37bf, b.s37bf)};
}

static inline float sum_of_lanes(float8 v) {
  const float4 folded = v.lo + v.hi;
  return folded.x + folded.y + folded.z + folded.w;
}

// The pairs within one packet, from one end at a time.
static inline void pull_within(global Packet* sum, global const Packet* packet, global const float4* bodies,
                               float softening2) {
  for (int j = 0; j < 8; ++j) {
    const float8 dx = bodies[j].x - packet->x, dy = bodies[j].y - packet->y, dz = bodies[j].z - packet->z;
    const float8 inverse = two_over_root(dx * dx + (dy * dy + (dz * dz + softening2)));
    const float8 depth = (int8)(0, 1, 2, 3, 4, 5, 6, 7) == j ? 0 : bodies[j].w * inverse;
    const float8 pull = depth * inverse * inverse;
    sum->x += pull * dx, sum->y += pull * dy, sum->z += pull * dz, sum->w -= depth / 2;
  }
}

// The pairs between ROWS bodies, from `first` on, and all later packets.
static inline void pull_rows(global Packet* restrict sums, global const Packet* restrict packets,
                             global const float4* restrict midway, uint first, uint packet_count, float softening2) {
  Packet own[ROWS] = {0};
  for (size_t strip = first / 8 + 1; strip < packet_count; strip += STRIP) {
    const size_t length = min((size_t)STRIP, packet_count - strip);
    float8 inverses[STRIP][ROWS];
    for (size_t p = 0; p < length; ++p) {
      const Packet other = packets[strip + p];
#pragma unroll
      for (int row = 0; row < ROWS; ++row) {
        const float4 body = midway[first + row];
        const float8 dx = other.x - body.x, dy = other.y - body.y, dz = other.z - body.z;
        inverses[p][row] = two_over_root(dx * dx + (dy * dy + (dz * dz + softening2)));
      }
    }
    for (size_t p = 0; p < length; ++p) {
      const Packet other = packets[strip + p];
      Packet theirs = sums[strip + p];
#pragma unroll
      for (int row = 0; row < ROWS; ++row) {
        const float4 body = midway[first + row];
        const float8 dx = other.x - body.x, dy = other.y - body.y, dz = other.z - body.z, inverse = inverses[p][row];
        const float8 cubed = inverse * inverse * inverse, on_body = other.w * cubed, on_other = body.w * cubed;
        own[row].x += on_body * dx, own[row].y += on_body * dy, own[row].z += on_body * dz;
        theirs.x -= on_other * dx, theirs.y -= on_other * dy, theirs.z -= on_other * dz;
        theirs.w -= body.w * inverse;
      }
      sums[strip + p] = theirs;
    }
  }
#pragma unroll
  for (int row = 0; row < ROWS; ++row) {
    global float* lane = (global float*)(sums + first / 8) + first % 8 + row;
    lane[0] += sum_of_lanes(own[row].x), lane[8] += sum_of_lanes(own[row].y), lane[16] += sum_of_lanes(own[row].z);
  }
}

// Early packets have more partners than late ones, so the cores take turns.
kernel void pull_in_packets(global float8* partial_fields, global const float8* packets, global const float4* midway,
                            uint count, uint stride, uint cores, float softening, global const float* scales) {
  const uint core = get_global_id(0), packet_count = (count + 7) / 8;
  const float softening2 = softening_squared(softening, scales);
  global Packet* sums = (global Packet*)(partial_fields + (size_t)core * stride);
  global const Packet* all_packets = (global const Packet*)packets;
  for (uint p = 0; p < packet_count; ++p) sums[p] = (Packet){0};
  for (uint p = core; p < packet_count; p += cores) {
    pull_within(sums + p, all_packets + p, midway + 8 * p, softening2);
    for (uint i = 8 * p; i < 8 * p + 8; i += ROWS) pull_rows(sums, all_packets, midway, i, packet_count, softening2);
  }
}

kernel void collect_partial(global float4* field, global const float8* partial_fields, uint count, uint stride,
                            uint cores) {
  const uint p = get_global_id(0);
  float8 total[4] = {0};
  for (size_t core = 0; core < cores; ++core) {
    for (int axis = 0; axis < 4; ++axis) total[axis] += partial_fields[core * stride + 4 * p + axis];
  }
  const float* lanes = (const float*)total;
  for (uint i = 0; i < 8 && 8 * p + i < count; ++i)
    field[8 * p + i] = (float4)(lanes[i], lanes[8 + i], lanes[16 + i], lanes[24 + i]) / (float4)(8, 8, 8, 2);
}
