#include "course/host_code.h"

#include <stdexcept>

#include "base/embedded.h"

namespace ks {
namespace {

// A function runs from the line that holds `head` to the next brace in the first column.
HostStep quotedFrom(std::string_view head, HostStep step) {
  for (const EmbeddedFile& file : embedded::host_code()) {
    const std::size_t found = file.bytes.find(head);
    if (found == std::string_view::npos) continue;
    const std::size_t start = file.bytes.rfind('\n', found) + 1;
    step.file = file.path;
    step.source = file.bytes.substr(start, file.bytes.find("\n}", found) + 2 - start);
    return step;
  }
  throw std::logic_error("the host code has no " + std::string(head));
}

}  // namespace

const std::vector<HostStep>& sharingSteps() {
  static const std::vector<HostStep> steps{
      quotedFrom("SharedBuffer::SharedBuffer(", {"Create", "clCreateFromGLBuffer"}),
      quotedFrom("SharedScope::SharedScope(", {"Acquire", "clEnqueueAcquireGLObjects", Activity::Acquire}),
      quotedFrom("ComputeContext::launch(", {"Run", "clEnqueueNDRangeKernel", Activity::Pass}),
      quotedFrom("SharedScope::release(", {"Release", "clEnqueueReleaseGLObjects", Activity::Release})};
  return steps;
}

}  // namespace ks
