// A teacher's course of two lessons that compile quickly.
#pragma once

#include "support/support.h"

namespace ks::test {

inline constexpr const char* kDoubleLesson = "2-double.cl";
inline constexpr const char* kPaintLesson = "10-paint.cl";

// The body is on its second line.
inline std::string doublingKernel(const std::string& body) {
  return "kernel void twice(global int* out, int offset) {\n  const int i = get_global_id(0); " + body +
         "\n}\n";
}

inline const std::string kRightDoubling = doublingKernel("out[i] = 2 * i + offset;");
inline const std::string kEndlessDoubling = doublingKernel("while (offset > 0) atomic_inc(out);");
inline const std::string kCrashingDoubling = doublingKernel("*(volatile global int*)(8L * offset) = i;");

// Returns the course's folder.
inline std::string writeTinyCourse(const Scratch& scratch) {
  scratch.write("course/2-double.cl", R"(// Doubling
//
// Make `out[i]` twice its index, plus the offset.
//
// Hint: Multiply.
//
// Hint: By two.

//@ param int offset = 1
//@ buffer int out[20]
//@ run twice
//@ check with offset=1 resolution=4x4
//@ check with offset=7 resolution=4x4
//@ check out against="solutions/2-double.cl"
)" + doublingKernel("out[i] = offset;  // TODO: add the rest"));
  scratch.write("course/solutions/2-double.cl", kRightDoubling);

  scratch.write("course/paint/red.h", "#define RED (float4)(1, 0, 0, 1)\n");
  const std::string head =
      "kernel void paint(global float4* screen, int2 resolution) {\n  screen[get_global_id(1) * "
      "resolution.x + get_global_id(0)] = ";
  scratch.write("course/10-paint.cl", R"(// Painting
//
// Host code: sharing

//@ check screen against="solutions/10-paint.cl"
#include "paint/red.h"
)" + head + "RED.yxzw;  // TODO: red\n}\n");
  scratch.write("course/solutions/10-paint.cl", head + "(float4)(1, 0, 0, 1);\n}\n");
  return scratch.path("course");
}

}  // namespace ks::test
