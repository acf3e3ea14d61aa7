// Costs in words: what costs most, and what to try.
#pragma once

#include "check/scope/costs.h"

namespace ks {

struct Advice {
  Location location;
  std::string text;
};

// The weightiest first. There is always one.
std::vector<Advice> adviseOn(const PassCosts& pass, int lanes);

// What a line wastes most on, and what to try; "" if it wastes next to nothing.
std::string adviceOnLine(const LineCosts& line, int lanes);
// "32 sectors, where 4 would do; 50% active". It leaves out all that is as it should be, unless `isFull`.
std::string summarizeLine(const LineCosts& line, int lanes, bool isFull);

// "128x128 work-items in groups of 32x8"
std::string describeLaunch(const PassCosts& pass);
// "1.5 MiB moved, 98,304 operations, ..."
std::string describeTotals(const PassCosts& pass, int lanes);

}  // namespace ks
