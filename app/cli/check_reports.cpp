#include "cli/check_reports.h"

#include <kernelscope/device.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "check/reports/html.h"

namespace ks {

std::vector<Suite> suitesForDevices(const std::vector<std::size_t>& devices) {
  std::vector<Suite> suites;
  for (const std::size_t index : devices) {
    const std::string& name = allDevices().at(index).name;
    suites.push_back({findNamed(suites, name) ? fmt::format("{} (device {})", name, index) : name});
  }
  return suites;
}

std::string Tally::text() const {
  std::string counts = fmt::format("{} passed, {} failed, {} skipped", passed, failed, skipped);
  if (passed + failed == 0) return counts + "; nothing was checked, so this run fails";
  if (unchecked.empty()) return counts;
  return fmt::format("{}; no device checked {}, so this run fails", counts, join(unchecked, ", "));
}

Tally tallyOf(const std::vector<Suite>& suites, bool wereNamed) {
  std::array<int, 3> counts{};
  for (const Suite& suite : suites) {
    for (const Verdict& verdict : suite.verdicts) ++counts.at(static_cast<std::size_t>(verdict.status()));
  }
  Tally tally{counts[0], counts[1], counts[2]};
  for (std::size_t i = 0; wereNamed && !suites.empty() && i < suites[0].verdicts.size(); ++i) {
    const auto skipped = [&](const Suite& suite) {
      return suite.verdicts[i].status() == Verdict::Status::Skipped;
    };
    if (std::ranges::all_of(suites, skipped)) tally.unchecked.push_back(suites[0].verdicts[i].scene);
  }
  return tally;
}

void printVerdict(const Verdict& verdict, bool namesDevice, bool onlyFindings) {
  constexpr std::array kLabels{"pass", "FAIL", "skip"};
  std::string text =
      fmt::format("{}  {:20} {:5.1f} s", kLabels.at(static_cast<std::size_t>(verdict.status())),
                  verdict.scene, verdict.seconds);
  if (namesDevice) text += "  " + verdict.device;
  if (verdict.speedRatio && verdict.findings.empty()) text += "  " + speedText(*verdict.speedRatio);
  if (verdict.status() == Verdict::Status::Skipped) text += "  " + verdict.skipReason;
  if (!onlyFindings) fmt::print("{}\n", text);
  std::fflush(stdout);
  for (const Finding& finding : verdict.findings) printDiagnostics({finding.diagnostic});
}

Json findingsJson(const std::vector<Finding>& findings) {
  Json json = Json::array();
  for (const Finding& finding : findings) {
    const Diagnostic& found = finding.diagnostic;
    json.push_back({{"kind", kindName(finding.kind)},
                    {"severity", found.severity == Severity::Error ? "error" : "warning"},
                    {"file", found.location.file},
                    {"line", found.location.line},
                    {"column", found.location.column},
                    {"message", found.message}});
  }
  return json;
}

void addVerdict(Json& json, const Verdict& verdict) {
  json["status"] = statusName(verdict.status());
  json["passed"] = verdict.status() == Verdict::Status::Passed;
  if (!verdict.device.empty()) json["device"] = verdict.device;
  json["findings"] = findingsJson(verdict.findings);
  json["verified"] = verdict.verified;
  if (!verdict.skipReason.empty()) json["reason"] = verdict.skipReason;
  if (verdict.speedRatio) json["speed_ratio"] = *verdict.speedRatio;
  if (!verdict.unchecked.empty()) json["unchecked"] = verdict.unchecked;
  if (!verdict.printed.empty()) json["printed"] = verdict.printed;
  json["seconds"] = verdict.seconds;
}

Json checkJson(const std::vector<Suite>& suites, const Tally& tally) {
  Json json{{"ok", tally.isSuccess()},
            {"passed", tally.passed},
            {"failed", tally.failed},
            {"skipped", tally.skipped},
            {"cases", Json::array()}};
  for (const Suite& suite : suites) {
    for (const Verdict& verdict : suite.verdicts)
      addVerdict(json["cases"].emplace_back(Json{{"scene", verdict.scene}, {"device", verdict.device}}),
                 verdict);
  }
  return json;
}

std::string checkHtml(const std::vector<Suite>& suites, const Tally& tally) {
  std::string page = fmt::format("<p>{}</p>\n", escapedForHtml(tally.text()));
  for (const Suite& suite : suites) {
    page += fmt::format("<h2>{}</h2>\n", escapedForHtml(suite.name));
    for (const auto status : {Verdict::Status::Failed, Verdict::Status::Skipped, Verdict::Status::Passed}) {
      for (const Verdict& verdict : suite.verdicts) {
        if (verdict.status() == status)
          page += verdictHtml(verdict, verdict.scene, fmt::format("{:.1f} s", verdict.seconds),
                              statusName(status));
      }
    }
  }
  return htmlPage("Kernelscope check", page);
}

}  // namespace ks
