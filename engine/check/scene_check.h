// A check of one scene on one device, with what it saw, for comparing with baselines and other devices.
#pragma once

#include "check/comparison.h"
#include "check/test_cases.h"

namespace ks {

// A buffer that is worth comparing, as one test case left it.
struct CheckedBuffer {
  std::size_t run = 0;
  std::string buffer;
  int frame = 0;
  Tolerance tolerance;
  HostArray contents;
  Writer writer;
  double operandSize = 0;  // see sizeOfOperands
  int horizon = 0;         // the frame up to which its line says that the tolerance holds
  bool variesByDevice = false;
};

struct CheckResult {
  Verdict verdict;
  std::size_t device = 0;
  std::vector<TestCase> runs;
  std::vector<CheckedBuffer> checkedBuffers;  // only if its values and races passed
  std::string whyNoPicture;                   // `screen` is then not among them
};

CheckResult runSceneCheck(const ScenePtr& scene, std::size_t device, const CheckOptions& options);

// A finding with pictures, unless `actual` is within its tolerance of `expected`.
// `source` says where that came from, as in "the baseline".
std::optional<Finding> findDifference(Finding::Kind kind, const CheckedBuffer& actual,
                                      const HostArray& expected, const std::string& source);

}  // namespace ks
