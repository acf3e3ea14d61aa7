#include "check/reports/html.h"

#include "base/text.h"
#include "formats/png_writer.h"

namespace ks {
namespace {

constexpr const char* kReportStyle =
    R"(:root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif; }
body { margin: 2rem auto; padding: 0 1rem; max-width: 78rem; }
article { display: flex; gap: 1.2rem; padding: 1rem 0; border-top: 1px solid #8884; }
article > div { flex: 1; min-width: 0; }
.picture { flex: 0 0 12rem; }
img { width: 100%; max-height: 22em; object-fit: contain; border-radius: 4px; image-rendering: pixelated; }
h3, ul, p, figure { margin: 0 0 .4rem; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; margin: 0 0 .6rem; }
.evidence { display: flex; gap: .6rem; }
.evidence figure { flex: 0 1 24rem; }
small, figcaption, ul { opacity: .75; font-weight: normal; }
.passed, .failed, .skipped, .missing { padding: .05rem .5rem; border-radius: 4px; color: white; font-size: 85%; }
.passed { background: #1a7f45; }
.failed { background: #c62f2f; }
.skipped { background: #8a6d12; }
.missing { background: #667; }
.count { max-width: 45rem; }
.count img { image-rendering: auto; }
table { border-collapse: collapse; }
td, th { padding: .25rem .8rem; border-top: 1px solid #8884; text-align: left; }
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
  if (finding.illustration) {
    html += fmt::format("<figure class=\"count\">{}<figcaption>{}</figcaption></figure>\n",
                        imageTag(finding.illustration->picture, "the count, drawn"),
                        escapedForHtml(finding.illustration->caption));
  }
  if (!finding.images) return html;
  const auto figure = [](const Bitmap& bitmap, std::string_view caption) {
    return fmt::format("<figure>{}<figcaption>{}</figcaption></figure>", imageTag(bitmap, caption), caption);
  };
  return html + fmt::format("<div class=\"evidence\">{}{}{}</div>\n",
                            figure(finding.images->expected, "expected"),
                            figure(finding.images->actual, "actual"),
                            figure(finding.images->difference, "difference"));
}

}  // namespace

std::string speedText(double ratio) {
  return fmt::format("{:.2f} times as fast as the plain version", ratio);
}

std::string htmlPage(std::string_view title, std::string_view body) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en" class="kernelscope">
<head>
<meta charset="utf-8"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<title>{0}</title>
<style>
{1}</style>
</head>
<body>
<h1>{0}</h1>
{2}</body>
</html>
)",
                     escapedForHtml(title), kReportStyle, body);
}

std::string verdictHtml(const Verdict& verdict, std::string_view heading, std::string_view aside,
                        const char* status) {
  std::string html = fmt::format(
      "<article>\n<span class=\"picture\">{0}</span>\n<div>\n"
      "<h3><span class=\"{1}\">{1}</span> {2} <small>{3}</small></h3>\n",
      verdict.picture ? imageTag(*verdict.picture, "the picture that it drew") : "", status,
      escapedForHtml(heading), escapedForHtml(aside));
  for (const Finding& finding : verdict.findings) html += findingHtml(finding);
  if (!verdict.skipReason.empty())
    html += fmt::format("<p>{}</p>\n", escapedForHtml(verdict.skipReason));
  else if (!verdict.unchecked.empty())
    html += fmt::format("<p>The method was not checked: {}</p>\n", escapedForHtml(verdict.unchecked));
  if (!verdict.printed.empty()) {
    html += "<p>It printed:</p>\n<pre>";
    for (const std::string_view line : split(verdict.printed, '\n')) html += escapedForHtml(line) + "\n";
    html += "</pre>\n";
  }
  html += "<ul>";
  for (const std::string& held : verdict.verified) html += fmt::format("<li>{}</li>", escapedForHtml(held));
  if (verdict.speedRatio) html += fmt::format("<li>{}</li>", speedText(*verdict.speedRatio));
  return html + "</ul>\n</div>\n</article>\n";
}

}  // namespace ks
