// Results go to standard output; diagnostics and progress go to standard error.
#pragma once

#include <nlohmann/json.hpp>
#include <vector>

#include "batch/run_meter.h"
#include "platform/terminal.h"

namespace ks {

using Json = nlohmann::ordered_json;

Json toJson(const RunSummary& summary);

// Standard output, kept for one JSON object: while this lives, kernels' printf goes to standard error.
class JsonOutput {
 public:
  explicit JsonOutput(bool wanted);

  // Does nothing if JSON was not wanted.
  void print(const Json& object);

 private:
  std::optional<Redirection> redirection_;
};

void printDiagnostics(const std::vector<Diagnostic>& diagnostics);

}  // namespace ks
