// The scenes that a scene's `check` lines compare it with, and the jobs that run them.
#pragma once

#include "check/test_cases.h"

namespace ks {

// A scene that some lines name, with one run for each test case.
struct Reference {
  Job job;
  std::vector<const BufferCheck*> lines;
  std::optional<int> startFrame;  // it starts from our buffers as they were then
  bool changesNothing = false;    // it is the scene itself, set as the scene is
  JobResult result;
};

// When to look at a line's buffer.
int frameOf(const BufferCheck& line, const CheckOptions& options);

std::vector<Reference> planReferences(const ScenePtr& scene, const std::vector<TestCase>& runs,
                                      std::size_t device, const CheckOptions& options);

}  // namespace ks
