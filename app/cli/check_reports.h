// The verdicts of `check` for a terminal, as JSON, and as one HTML page.
#pragma once

#include "check/junit.h"
#include "cli/output.h"

namespace ks {

struct Tally {
  int passed = 0;
  int failed = 0;
  int skipped = 0;

  // Skips alone prove nothing.
  bool isSuccess() const { return failed == 0 && passed > 0; }
  std::string text() const;
};

Tally tallyOf(const std::vector<Suite>& suites);

// One line on standard output, unless that is kept for JSON, and its findings on standard error.
void printVerdict(const Verdict& verdict, bool namesDevice, bool onlyFindings);
Json checkJson(const std::vector<Suite>& suites);
std::string checkHtml(const std::vector<Suite>& suites);

}  // namespace ks
