// Results go to standard output; diagnostics and progress go to standard error.
#pragma once

#include <nlohmann/json.hpp>
#include <vector>

#include "runtime/run_meter.h"

namespace ks {

using Json = nlohmann::ordered_json;

Json toJson(const RunSummary& summary);

// Standard output, kept for one JSON object: while this lives, kernels' printf goes to standard error.
class JsonOutput {
 public:
  explicit JsonOutput(bool wanted);
  ~JsonOutput();
  JsonOutput(const JsonOutput&) = delete;
  JsonOutput& operator=(const JsonOutput&) = delete;

  // Does nothing if JSON was not wanted.
  void print(const Json& object);

 private:
  void restore();

  int saved_ = -1;
};

void printDiagnostics(const std::vector<Diagnostic>& diagnostics);

// A line with the time left, if standard error is a terminal.
class Progress {
 public:
  Progress(const char* unit, std::int64_t total) : unit_(unit), total_(total) {}
  ~Progress();
  void step();

 private:
  const char* unit_;
  std::int64_t total_;
  std::int64_t done_ = 0;
  Stopwatch elapsed_;
  double shownAtMs_ = 0;
};

}  // namespace ks
