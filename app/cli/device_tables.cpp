#include "cli/device_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace ks {
namespace {

constexpr const char* kReportPageStart = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Kernelscope hardware report</title>
<style>
:root { color-scheme: light dark; font: 14px/1.45 system-ui, sans-serif; }
body { margin: 2rem auto; padding: 0 1rem; max-width: 90rem; }
table { border-collapse: collapse; width: 100%; table-layout: fixed; overflow-wrap: anywhere; }
th, td { padding: .3rem .8rem; text-align: left; vertical-align: top; border-bottom: 1px solid #8883; }
thead th { position: sticky; top: 0; background: Canvas; }
th[scope=row] { font-weight: normal; }
thead th:first-child { width: min(16rem, 25vw); }
th[scope=rowgroup] { padding-top: 1.6rem; font-size: 1.15rem; }
.differs { background: #f5a62322; }
.yes { color: #1f9d55; }
.no { color: #888; }
#only:checked ~ table .same { display: none; }
</style>
</head>
<body>
<h1>OpenCL devices</h1>
)";

// Cuts one line off the front of `text`, at a space if there is one.
std::string_view takeWrappedLine(std::string_view& text, std::size_t width) {
  std::size_t end = text.size() <= width ? text.size() : text.rfind(' ', width);
  if (end == std::string_view::npos || end == 0) end = width;
  const std::string_view line = text.substr(0, end);
  text = trim(text.substr(line.size()));
  return line;
}

std::string wrappedRow(std::string_view name, std::size_t nameWidth, const std::vector<std::string>& values,
                       std::size_t valueWidth) {
  std::vector<std::string_view> left(values.begin(), values.end());
  std::string lines;
  do {
    lines += fmt::format("{:{}}", std::exchange(name, ""), nameWidth);
    for (std::string_view& text : left)
      lines += fmt::format("  {:{}}", takeWrappedLine(text, valueWidth), valueWidth);
    lines.erase(lines.find_last_not_of(' ') + 1);
    lines += '\n';
  } while (!std::ranges::all_of(left, &std::string_view::empty));
  return lines;
}

}  // namespace

std::string deviceTableText(const std::vector<std::string>& headings, const std::vector<DeviceProperty>& rows,
                            std::size_t width) {
  constexpr std::size_t kNarrowestColumn = 18;
  std::size_t nameWidth = 0;
  for (const DeviceProperty& row : rows) nameWidth = std::max(nameWidth, row.name.size() + 2);
  const std::size_t share = (width - std::min(width, nameWidth)) / headings.size();
  const std::size_t valueWidth = std::max(kNarrowestColumn, share) - 2;

  std::string text = wrappedRow("", nameWidth, headings, valueWidth);
  std::string section;
  for (const DeviceProperty& row : rows) {
    if (std::exchange(section, row.section) != row.section) text += fmt::format("\n{}\n", section);
    text += wrappedRow("  " + row.name, nameWidth, row.values, valueWidth);
  }
  return text;
}

std::string deviceTableHtml(const std::vector<std::string>& headings,
                            const std::vector<DeviceProperty>& rows) {
  std::string page = kReportPageStart;
  if (headings.size() > 1)
    page += "<input type=\"checkbox\" id=\"only\"> <label for=\"only\">Only where they differ</label>\n";
  page += "<table>\n<thead><tr><th></th>";
  for (const std::string& heading : headings)
    page += fmt::format("<th scope=\"col\">{}</th>", escapedForHtml(heading));
  page += "</tr></thead>\n";
  std::string section;
  for (const DeviceProperty& row : rows) {
    if (row.section != section) {
      page +=
          fmt::format("{}<tbody>\n<tr><th scope=\"rowgroup\" colspan=\"{}\">{}</th></tr>\n",
                      section.empty() ? "" : "</tbody>\n", headings.size() + 1, escapedForHtml(row.section));
      section = row.section;
    }
    page += fmt::format(R"(<tr class="{}"><th scope="row">{}</th>)", row.differs() ? "differs" : "same",
                        escapedForHtml(row.name));
    for (const std::string& value : row.values) {
      const bool isVerdict = value == "yes" || value == "no";
      page += fmt::format("<td{}>{}</td>", isVerdict ? fmt::format(" class=\"{}\"", value) : "",
                          escapedForHtml(value));
    }
    page += "</tr>\n";
  }
  return page + "</tbody>\n</table>\n</body>\n</html>\n";
}

}  // namespace ks
