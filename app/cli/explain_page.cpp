#include <cmath>

#include "base/text.h"
#include "check/scope/access_pattern.h"
#include "check/scope/advice.h"
#include "cli/explain_reports.h"

namespace ks {
namespace {

constexpr const char* kCostsStyle =
    R"(:root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif; }
body { margin: 2rem auto; padding: 0 1rem; max-width: 78rem; }
h2 { margin: 2.4rem 0 .3rem; padding-top: 1rem; border-top: 1px solid #8884; }
p { margin: .3rem 0; }
small, figcaption, th, .dim { opacity: .75; font-weight: normal; }
.advice, .finding { padding: .4rem .8rem; border-left: 3px solid #3d8fe0; background: #3d8fe018; }
.finding { border-color: #e5484d; background: #e5484d18; }
.lines { overflow-x: auto; margin: .8rem 0; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: .1rem .6rem; text-align: right; white-space: nowrap; }
tr > :last-child { width: 100%; text-align: left; }
td:last-child { font: 13px ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere; min-width: 20rem; }
.bar { display: inline-block; width: 5rem; height: .7rem; margin-left: .4rem; background: #8882; }
.bar i { float: left; height: 100%; background: #3d8fe0; }
.bar i + i { background: #e5484d; }
.wasteful { color: #e5484d; font-weight: 600; }
.patterns { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(22rem, 100%), 1fr)); gap: 1rem 2rem; }
figure { margin: 0; }
figcaption { margin-top: .4rem; }
svg { width: 100%; display: block; overflow: visible; }
svg text { font-size: 12px; fill: currentColor; }
.roofline { max-width: 40rem; margin: 1rem 0; }
line { stroke: #8886; }
.roof { fill: #3d8fe018; stroke: #3d8fe0; stroke-width: 2; }
.lane, circle { fill: #3d8fe0; }
.idle { fill: #8884; }
.used { fill: #30a46c; }
.wasted { fill: #e5484d; }
)";

std::string patternHtml(const LineCosts& line, const AccessCounts& access) {
  constexpr std::array kClasses{"lane", "idle", "wasted", "used", "wasted"};
  const glm::vec2 size(384, 110);
  const PatternDrawing drawing = drawPattern(access);
  std::string html = fmt::format(R"(<figure><svg viewBox="0 0 {} {}" role="img" aria-label="{}">)", size.x,
                                 size.y, patternLegend(access.space));
  for (const auto& [from, to] : drawing.wires)
    html += fmt::format(R"(<line x1="{:.1f}" y1="{:.1f}" x2="{:.1f}" y2="{:.1f}"/>)", from.x * size.x,
                        from.y * size.y, to.x * size.x, to.y * size.y);
  for (const auto& [low, high, role] : drawing.boxes) {
    html += fmt::format(R"(<rect class="{}" x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}"/>)",
                        kClasses.at(static_cast<std::size_t>(role)), low.x * size.x, low.y * size.y,
                        (high.x - low.x) * size.x, (high.y - low.y) * size.y);
  }
  return html + fmt::format("</svg><figcaption>Line {} {}.</figcaption></figure>\n", line.location.line,
                            escapedForHtml(describeWorstRequest(access)));
}

std::string rowHtml(const LineCosts& line, double total, int lanes) {
  const auto cell = [](const std::string& text, bool isWasteful) {
    return fmt::format("<td{}>{}</td>", isWasteful ? " class=\"wasteful\"" : "", text);
  };
  const Effort effort = line.effort(lanes);
  std::string html = fmt::format(
      R"(<tr><td class="dim">{}</td><td>{:.0f}%<span class="bar"><i style="width:{:.1f}%"></i><i style="width:{:.1f}%"></i></span></td>)",
      line.location.line, 100 * effort.total / total,
      std::floor(100 * (effort.total - effort.wasted()) / total), std::floor(100 * effort.wasted() / total));
  for (const MemorySpace space : {MemorySpace::Global, MemorySpace::Local}) {
    const auto cost = line.perRequest(space);
    html += cell(formatPerRequest(cost), cost && cost->mean > 1.5 * cost->fewest);
  }
  const double active = line.active(lanes).value_or(1);
  return html + cell(fmt::format("{:.0f}%", 100 * active), active < 0.75) +
         cell(escapedForHtml(line.text), false) + "</tr>\n";
}

// The costliest, in the order of their lines.
std::string patternsHtml(const PassCosts& pass) {
  constexpr std::size_t kMostPatterns = 6;
  std::vector<std::pair<const LineCosts*, const AccessCounts*>> all;
  for (const LineCosts& line : pass.lines) {
    for (const AccessCounts& access : line.counts.accesses) all.emplace_back(&line, &access);
  }
  std::ranges::stable_sort(all, std::greater{},
                           [](const auto& entry) { return 2 * entry.second->cost - entry.second->fewest; });
  all.resize(std::min(all.size(), kMostPatterns));
  std::ranges::sort(all);
  std::string html = "<div class=\"patterns\">\n";
  for (const auto& [line, access] : all) html += patternHtml(*line, *access);
  return html + "</div>\n";
}

std::string passHtml(const PassCosts& pass, int lanes, const std::optional<Roofline>& roofline) {
  std::string html = fmt::format(
      "<h2>{} <small>{}</small></h2>\n<p>{}.{}</p>\n", escapedForHtml(pass.kernel), describeLaunch(pass),
      describeTotals(pass, lanes),
      roofline && intensityOf(pass) > 0 ? fmt::format(" {}.", describePlace(pass, *roofline)) : "");
  for (const Advice& advice : adviseOn(pass, lanes))
    html += fmt::format("<p class=\"advice\">{}</p>\n", escapedForHtml(advice.text));
  if (pass.lines.empty()) return html;
  html +=
      "<div class=\"lines\"><table>\n<tr><th>line</th><th>cost</th><th>sectors</th><th>bank "
      "turns</th><th>active</th><th></th></tr>\n";
  std::string file = pass.location.file;
  for (const LineCosts& line : pass.lines) {
    if (std::exchange(file, line.location.file) != file)
      html += fmt::format("<tr><th colspan=\"5\"></th><th>in {}</th></tr>\n", escapedForHtml(file));
    html += rowHtml(line, std::max(1.0, pass.whole.effort(lanes).total), lanes);
  }
  return html + "</table></div>\n" + patternsHtml(pass);
}

// Both axes are in powers of two. Kernels that lie together share one label.
std::string rooflineHtml(const CostReport& report, const Roofline& roofline) {
  constexpr int kLowest = -6;
  constexpr int kHighest = 10;
  const auto xOf = [](double intensity) {
    return 10 + 620 * (std::clamp<double>(std::log2(intensity), kLowest, kHighest) - kLowest) /
                    (kHighest - kLowest);
  };
  const double floor = std::log2(roofline.attainable(std::exp2(kLowest))) - 1;
  const auto yOf = [&](double intensity) {
    return 200 - 170 * (std::log2(roofline.attainable(std::max(intensity, std::exp2(kLowest)))) - floor) /
                     (std::log2(roofline.flopsPerSecond) - floor);
  };
  std::string html =
      R"(<figure class="roofline"><svg viewBox="0 0 640 222" role="img" aria-label="the roofline">)";
  html += fmt::format(
      R"(<path class="roof" d="M10 200V{:.1f}L{:.1f} 30H630V200"/><text x="630" y="20" text-anchor="end">{}</text>)",
      yOf(0), xOf(roofline.ridge()), formatRate(roofline.flopsPerSecond, "FLOP"));
  for (int power = kLowest + 2; power < kHighest; power += 2)
    html += fmt::format(R"(<text x="{:.1f}" y="217" text-anchor="middle">{}{}</text>)", xOf(std::exp2(power)),
                        power < 0 ? "1/" : "", 1 << std::abs(power));
  std::map<double, std::string, std::greater<>> points;
  for (const PassCosts& pass : report.passes) {
    if (pass.phase == Phase::Run && intensityOf(pass) > 0)
      points[intensityOf(pass)] += " " + escapedForHtml(pass.kernel);
  }
  if (points.empty()) return "";
  double below = 0;
  for (const auto& [intensity, kernels] : points) {
    const double x = xOf(intensity);
    const double y = yOf(intensity);
    below = std::min(196.0, std::max(y + 18, below + 14));
    html += fmt::format(
        R"(<line x1="{0:.1f}" y1="{1:.1f}" x2="{0:.1f}" y2="{2:.1f}"/><circle cx="{0:.1f}" cy="{1:.1f}" r="4"/><text x="{3:.1f}" y="{2:.1f}" text-anchor="{4}">{5}</text>)",
        x, y, below, x > 540 ? x - 4 : x + 4, x > 540 ? "end" : "start", kernels);
  }
  return html + fmt::format(
                    "</svg><figcaption>The most that {} can do at each number of FLOP a byte. The slope is "
                    "its memory, at {}.</figcaption></figure>\n",
                    escapedForHtml(roofline.device), formatRate(roofline.bytesPerSecond, "B"));
}

}  // namespace

std::string costsPage(const CostReport& report, const std::optional<Roofline>& roofline) {
  std::string page = fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n"
      "<title>{0}: Kernelscope explain</title>\n<style>\n{1}</style>\n</head>\n<body>\n"
      "<h1>{0} <small>on a GPU of {2} lanes</small></h1>\n"
      "<p class=\"dim\">With {3}. Sectors and bank turns are for one request; in brackets is the fewest "
      "possible. The drawings have "
      "the lanes above, and below them the 32-byte sectors or the 32 banks. Red is what other code could do "
      "without.</p>\n",
      escapedForHtml(report.scene), kCostsStyle, report.lanes, escapedForHtml(report.description));
  for (const Finding& finding : report.findings)
    page += fmt::format("<p class=\"finding\">{}</p>\n", escapedForHtml(finding.diagnostic.text()));
  if (roofline) page += rooflineHtml(report, *roofline);
  for (const Phase phase : {Phase::Run, Phase::Setup}) {
    for (const PassCosts& pass : report.passes) {
      if (pass.phase == phase) page += passHtml(pass, report.lanes, roofline);
    }
  }
  return page + "</body>\n</html>\n";
}

}  // namespace ks
