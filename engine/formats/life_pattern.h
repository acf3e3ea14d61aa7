// Reads Life patterns: run-length encoded (.rle) and plain text (.cells).
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/life_rule.h"

namespace ks {

// Live cells from (x, y) to the right. Row 0 is the top.
struct LifeRun {
  int x = 0;
  int y = 0;
  int length = 0;
};

struct LifePattern {
  Size size{0, 0};
  std::vector<LifeRun> runs;
  std::optional<LifeRule> rule;

  // Drops the dead border.
  void crop();
};

// `text` has been through normalizeText. The format follows from the text, not from the file's name.
LifePattern parseLifePattern(std::string_view text, const std::string& file);

}  // namespace ks
