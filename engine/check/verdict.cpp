#include <kernelscope/check.h>

#include <algorithm>
#include <array>

#include "base/text.h"

namespace ks {

Bitmap DifferenceImages::sideBySide() const {
  constexpr int kGap = 8;
  constexpr std::uint8_t kGapGrey = 60;
  const auto [width, height] = expected.size;
  Bitmap all{{3 * width + 2 * kGap, height}};
  all.rgba.assign(4 * all.size.pixels(), kGapGrey);
  for (std::size_t i = 3; i < all.rgba.size(); i += 4) all.rgba[i] = 255;
  int left = 0;
  for (const Bitmap* part : {&expected, &actual, &difference}) {
    for (int y = 0; y < height; ++y)
      std::copy_n(&part->rgba[4 * y * width], 4 * width, &all.rgba[4 * (y * all.size.width + left)]);
    left += width + kGap;
  }
  return all;
}

const char* kindName(Finding::Kind kind) {
  constexpr std::array kNames{"bad-input", "compile",       "crash",       "timeout",
                              "nan",       "out-of-bounds", "race",        "divergent-barrier",
                              "undefined", "unrepeatable",  "wrong-value", "devices-differ",
                              "baseline",  "driver",        "reference",   "unwritten-read",
                              "cost",      "speed"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::string Verdict::explanation() const {
  std::vector<std::string> lines;
  lines.reserve(findings.size());
  for (const Finding& finding : findings) lines.push_back(finding.diagnostic.text());
  return lines.empty() ? skipReason : join(lines, "\n");
}

const char* statusName(Verdict::Status status) {
  return status == Verdict::Status::Passed   ? "passed"
         : status == Verdict::Status::Failed ? "failed"
                                             : "skipped";
}

}  // namespace ks
