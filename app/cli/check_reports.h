// The verdicts of `check` for a terminal, as JSON, and as one HTML page.
#pragma once

#include "check/reports/junit.h"
#include "cli/output.h"

namespace ks {

// Empty, and no two of one name.
std::vector<Suite> suitesForDevices(const std::vector<std::size_t>& devices);

struct Tally {
  int passed = 0;
  int failed = 0;
  int skipped = 0;
  std::vector<std::string>
      unchecked;  // the scenes that were asked for by name, and that every device skipped

  // Skips alone prove nothing.
  bool isSuccess() const { return failed == 0 && passed > 0 && unchecked.empty(); }
  std::string text() const;
};

// If the scenes `wereNamed`, each suite has the same ones in the same order.
Tally tallyOf(const std::vector<Suite>& suites, bool wereNamed);

// One line on standard output, unless that is kept for JSON, and its findings on standard error.
void printVerdict(const Verdict& verdict, bool namesDevice, bool onlyFindings);
Json findingsJson(const std::vector<Finding>& findings);
// Adds the status, the findings and what held to `json`.
void addVerdict(Json& json, const Verdict& verdict);
Json checkJson(const std::vector<Suite>& suites, const Tally& tally);
std::string checkHtml(const std::vector<Suite>& suites, const Tally& tally);

}  // namespace ks
