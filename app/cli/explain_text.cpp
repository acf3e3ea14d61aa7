#include <bit>

#include "base/text.h"
#include "check/scope/access_pattern.h"
#include "check/scope/advice.h"
#include "cli/explain_reports.h"

namespace ks {
namespace {

std::string asPrinted(std::string_view code) {
  constexpr std::size_t kLongest = 76;
  return printable(code.size() > kLongest ? std::string(code.substr(0, kLongest - 3)) + "..."
                                          : std::string(code));
}

// A heading, whenever the file is another than the last.
std::string headingIfNew(std::string& file, const Location& place) {
  return std::exchange(file, place.file) == place.file ? "" : fmt::format("  in {}\n", printable(place.file));
}

std::string passText(const PassCosts& pass, int lanes, const std::optional<Roofline>& roofline) {
  constexpr const char* kRow = "  {:>5} {:>5} {:>12} {:>12} {:>7}  {}\n";
  std::string text = fmt::format("\n{}: {}\n", pass.kernel, describeLaunch(pass));
  if (!pass.lines.empty()) text += fmt::format(kRow, "line", "cost", "sectors", "bank turns", "active", "");
  const double total = std::max(1.0, pass.whole.effort(lanes).total);
  std::string file = pass.location.file;
  for (const LineCosts& line : pass.lines) {
    const double share = line.effort(lanes).total / total;
    if (share < 0.01 && line.counts.accesses.empty() && line.counts.barriers == 0) continue;
    text += headingIfNew(file, line.location);
    text +=
        fmt::format(kRow, line.location.line, fmt::format("{:.0f}%", 100 * share),
                    formatPerRequest(line.perRequest(MemorySpace::Global)),
                    formatPerRequest(line.perRequest(MemorySpace::Local)),
                    fmt::format("{:.0f}%", 100 * line.active(lanes).value_or(1)), asPrinted(trim(line.text)));
  }
  text += fmt::format("  {}.\n", describeTotals(pass, lanes));
  if (roofline && intensityOf(pass) > 0) text += fmt::format("  {}.\n", describePlace(pass, *roofline));
  for (const Advice& advice : adviseOn(pass, lanes)) text += fmt::format("  {}\n", printable(advice.text));
  return text;
}

std::string laneMarks(LaneMask active, LaneMask taken, int lanes) {
  std::string marks;
  for (int lane = 0; lane < lanes; ++lane)
    marks += (taken >> lane & 1) ? '#' : (active >> lane & 1) ? '-' : '.';
  return marks;
}

}  // namespace

std::string formatPerRequest(const std::optional<RequestCost>& cost) {
  if (!cost) return "";
  const std::string mean = formatCount(cost->mean);
  return mean == formatCount(cost->fewest) ? mean : fmt::format("{} ({})", mean, formatCount(cost->fewest));
}

std::string costsText(const CostReport& report, const std::optional<Roofline>& roofline) {
  std::string text = fmt::format(
      "{} on a GPU of {} lanes, with {}\nSectors and bank turns are for one request; in brackets is the "
      "fewest possible.\n",
      printable(report.scene), report.lanes, printable(report.description));
  if (roofline) {
    text +=
        fmt::format("The roofline is that of {}: {} and {}.\n", roofline->device,
                    formatRate(roofline->flopsPerSecond, "FLOP"), formatRate(roofline->bytesPerSecond, "B"));
  }
  for (const PassCosts& pass : report.passes) text += passText(pass, report.lanes, roofline);
  return report.passes.empty() ? text + "No kernel ran.\n" : text;
}

std::string stepsText(const ItemSteps& steps, const std::string& run) {
  std::string text = fmt::format("The run of {}, lane {} of its warp, with {}\n", steps.title(),
                                 steps.trace.lane, printable(run));
  std::string file = steps.places.empty() ? "" : steps.places[0].file;
  std::map<std::string, std::string> known;
  for (std::size_t i = 0; i < steps.places.size(); ++i) {
    const TraceStep& step = steps.trace.steps[i];
    text += headingIfNew(file, steps.places[i]);
    text += fmt::format("{:>5}  {}\n", steps.places[i].line, asPrinted(steps.texts[i]));
    std::vector<std::string> news;
    for (const TracedAccess& access : step.accesses) news.push_back(steps.describe(access));
    for (const auto& [name, value] : step.values) {
      if (std::exchange(known[name], value) != value) news.push_back(fmt::format("{} = {}", name, value));
    }
    if (step.taken)
      news.push_back(fmt::format("{} of {} lanes take it: {}", std::popcount(*step.taken),
                                 std::popcount(step.active),
                                 laneMarks(step.active, *step.taken, steps.lanes)));
    for (const std::string& item : news) text += fmt::format("         | {}\n", item);
  }
  return steps.note.empty() ? text : text + steps.note + "\n";
}

}  // namespace ks
