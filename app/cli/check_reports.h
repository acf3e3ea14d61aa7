// The verdicts of `check` for a terminal, as JSON, and as one HTML page.
#pragma once

#include "check/junit.h"
#include "cli/output.h"

namespace ks {

// Empty, and no two of one name.
std::vector<Suite> suitesForDevices(const std::vector<std::size_t>& devices);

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
// Adds the status, the findings and what held to `json`.
void addVerdict(Json& json, const Verdict& verdict);
Json checkJson(const std::vector<Suite>& suites);
std::string checkHtml(const std::vector<Suite>& suites);

}  // namespace ks
