// What `explain` found, for a terminal, as JSON, and as one HTML page.
#pragma once

#include "check/scope/roofline.h"
#include "check/scope/steps.h"
#include "cli/output.h"

namespace ks {

std::string costsText(const CostReport& report, const std::optional<Roofline>& roofline);
Json costsJson(const CostReport& report, const std::optional<Roofline>& roofline);
std::string costsPage(const CostReport& report, const std::optional<Roofline>& roofline);

// `run` describes the run that they are of.
std::string stepsText(const ItemSteps& steps, const std::string& run);
Json stepsJson(const ItemSteps& steps);

// For a column of a table: "32 (4)" if it could be less, and "" if there is none.
std::string formatPerRequest(const std::optional<RequestCost>& cost);

}  // namespace ks
