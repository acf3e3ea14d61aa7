// A short message that floats over the scene for a few seconds.
#pragma once

#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "base/stopwatch.h"
#include "compute/opencl.h"

namespace ks {

struct Notice {
  std::string text;
  bool isProblem = false;
  Stopwatch age;

  bool isStale() const { return age.elapsedMs() > (isProblem ? 9000 : 4000); }
};

inline std::vector<Diagnostic> diagnosticsOf(const std::exception& error) {
  const auto* input = dynamic_cast<const InputError*>(&error);
  return input ? input->diagnostics() : std::vector<Diagnostic>{{{}, describe(error)}};
}

inline Notice noticeOf(const Diagnostic& diagnostic) {
  return {diagnostic.location.file.empty() ? diagnostic.message : diagnostic.text(), true};
}

inline Notice noticeOf(const std::exception& error) {
  return noticeOf(diagnosticsOf(error).front());
}

}  // namespace ks
