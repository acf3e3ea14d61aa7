// The scenes that a scene's `check` lines compare it with, and the jobs that run them.
#pragma once

#include <mutex>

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

// Runs each reference once, however many answers to one lesson are compared with it. They must all have the
// same cases and options.
class ReferenceCache {
 public:
  // `line` is the first that names the reference.
  JobResult run(const BufferCheck& line, const Job& job, const CheckOptions& options);

 private:
  std::mutex mutex_;
  std::map<int, JobResult> results_;  // by line
};

// When to look at a line's buffer.
int frameOf(const BufferCheck& line, const CheckOptions& options);

std::vector<Reference> planReferences(const ScenePtr& scene, const std::vector<TestCase>& runs,
                                      std::size_t device, const CheckOptions& options);

}  // namespace ks
