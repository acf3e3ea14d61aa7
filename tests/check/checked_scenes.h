// Small scenes for the tests of `check`. Most share one program and choose a fault by a parameter, so that
// it is compiled once.
#pragma once

#include <kernelscope/check.h>

#include "support/support.h"

namespace ks::test {

inline const std::string kFaultyKernels = R"(
kernel void start(global float* level, uint seed) { level[get_global_id(0)] = get_global_id(0) + seed; }

kernel void flow(global const float* level, global float* level_next, int count, int fault, uint frame) {
  int i = get_global_id(0);
  level_next[i] = 0.5f * level[i] + 0.5f * level[(i + 1) % count];
  if (i != 70 || frame != 1) return;
  if (fault == 1) level_next[i] = sqrt(-level[i]);
  if (fault == 2) level_next[count] = 1;
  if (fault == 3) level_next[i] += 1;
  if (fault == 4) while (((volatile global const float*)level)[i] > 0) {}
  if (fault == 5) level_next[(long)i << 36] = 1;
  if (fault == 6) level_next[i - 71] += 1;
  if (fault == 7) level_next[i] = level[count];
}
)";

inline const std::string kFaultyDeclarations = R"(//@ param int count = 101 range=1..2000000000
//@ param choice fault choices=none,nan,past,wrong,loop,crash,before,read
//@ buffer float level[count] pingpong
//@ setup start
//@ run flow
)";

// The kernels come first, so that their lines are the same whatever is declared. `flow` is at line 4.
inline std::string faultyScene(const std::string& checks = "") {
  return kFaultyKernels + kFaultyDeclarations + checks;
}

inline CheckOptions optionsWith(const Settings& settings = {}) {
  CheckOptions options{.program = programPath(), .seconds = 60};
  options.settings = settings;
  return options;
}

}  // namespace ks::test
