#include "cli/check_reports.h"

#include <kernelscope/device.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "formats/png_writer.h"

namespace ks {
namespace {

constexpr const char* kCheckPageStart = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<title>Kernelscope check</title>
<style>
:root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif; }
body { margin: 2rem auto; padding: 0 1rem; max-width: 78rem; }
article { display: flex; gap: 1.2rem; padding: 1rem 0; border-top: 1px solid #8884; }
article > div { flex: 1; min-width: 0; }
.picture { flex: 0 0 12rem; }
img { width: 100%; border-radius: 4px; image-rendering: pixelated; }
h3, ul, p, figure { margin: 0 0 .4rem; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; margin: 0 0 .6rem; }
.evidence { display: flex; gap: .6rem; }
.evidence figure { flex: 0 1 24rem; }
small, figcaption, ul { opacity: .75; font-weight: normal; }
.passed, .failed, .skipped { padding: .05rem .5rem; border-radius: 4px; color: white; font-size: 85%; }
.passed { background: #1a7f45; }
.failed { background: #c62f2f; }
.skipped { background: #8a6d12; }
</style>
</head>
<body>
)";

std::string base64Of(std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view triple = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < triple.size(); ++i)
      bits |= static_cast<std::uint8_t>(triple[i]) << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i) text += i <= triple.size() ? kDigits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

std::string imageTag(const Bitmap& bitmap, std::string_view description) {
  return fmt::format(R"(<img alt="{}" src="data:image/png;base64,{}"/>)", description,
                     base64Of(encodePng(bitmap)));
}

std::string findingHtml(const Finding& finding) {
  std::string html = fmt::format("<pre>{}</pre>\n", escapedForHtml(finding.diagnostic.text()));
  if (!finding.images) return html;
  const auto figure = [](const Bitmap& bitmap, std::string_view caption) {
    return fmt::format("<figure>{}<figcaption>{}</figcaption></figure>", imageTag(bitmap, caption), caption);
  };
  return html + fmt::format("<div class=\"evidence\">{}{}{}</div>\n",
                            figure(finding.images->expected, "expected"),
                            figure(finding.images->actual, "actual"),
                            figure(finding.images->difference, "difference"));
}

std::string speedText(double ratio) {
  return fmt::format("{:.2f} times as fast as the plain version", ratio);
}

std::string verdictHtml(const Verdict& verdict) {
  std::string html = fmt::format(
      "<article>\n<span class=\"picture\">{0}</span>\n<div>\n"
      "<h3><span class=\"{1}\">{1}</span> {2} <small>{3:.1f} s</small></h3>\n",
      verdict.picture ? imageTag(*verdict.picture, "the picture that it drew") : "",
      statusName(verdict.status()), escapedForHtml(verdict.scene), verdict.seconds);
  for (const Finding& finding : verdict.findings) html += findingHtml(finding);
  if (!verdict.skipReason.empty()) html += fmt::format("<p>{}</p>\n", escapedForHtml(verdict.skipReason));
  html += "<ul>";
  for (const std::string& held : verdict.verified) html += fmt::format("<li>{}</li>", escapedForHtml(held));
  if (verdict.speedRatio) html += fmt::format("<li>{}</li>", speedText(*verdict.speedRatio));
  return html + "</ul>\n</div>\n</article>\n";
}

}  // namespace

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
  std::string page = kCheckPageStart;
  page += fmt::format("<h1>Kernelscope check</h1>\n<p>{}</p>\n", escapedForHtml(tally.text()));
  for (const Suite& suite : suites) {
    page += fmt::format("<h2>{}</h2>\n", escapedForHtml(suite.name));
    for (const auto status : {Verdict::Status::Failed, Verdict::Status::Skipped, Verdict::Status::Passed}) {
      for (const Verdict& verdict : suite.verdicts) {
        if (verdict.status() == status) page += verdictHtml(verdict);
      }
    }
  }
  return page + "</body>\n</html>\n";
}

}  // namespace ks
