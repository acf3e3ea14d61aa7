#include "formats/life_pattern.h"

#include <algorithm>

#include "base/text.h"

namespace ks {
namespace {

class LifePatternReader {
 public:
  LifePatternReader(std::string_view text, const std::string& file) : rest_(text), where_{file} {}

  LifePattern read() {
    do {
      if (!nextLine()) reject({where_.file}, "the file holds no pattern");
    } while (skipPreamble());
    const std::string_view first = trim(line_);
    const bool hasHeader = first.find('=') != std::string_view::npos;
    if (hasHeader) readHeader();
    if (hasHeader || first.find_first_of("b$0123456789") != std::string_view::npos || first.ends_with('!'))
      readRuns(hasHeader);
    else
      readRows();
    return std::move(pattern_);
  }

 private:
  bool nextLine() {
    if (rest_.empty()) return false;
    line_ = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(line_.size() + 1, rest_.size()));
    ++where_.line;
    return true;
  }

  bool skipPreamble() {
    const std::string_view line = trim(line_);
    if (line.starts_with("#Life 1.0"))
      reject(where_, "this is the Life 1.0x format; save it as .rle or .cells");
    if (line.starts_with("#r ")) pattern_.rule = parseLifeRule(line.substr(3), where_);
    return line.empty() || line.starts_with('#') || line.starts_with('!');
  }

  // x = 3, y = 3, rule = B3/S23. A comma ends the rule, except within the size of a torus.
  void readHeader() {
    const std::string header = lowercase(line_);
    const std::size_t rule = header.find("rule");
    const std::string extents = header.substr(0, rule);
    for (const std::string_view field : split(extents, ',')) {
      if (trim(field).empty()) continue;
      const auto sides = split(field, '=');
      const std::string_view key = trim(sides.front());
      const auto extent = parseInteger(trim(sides.back()));
      if ((key != "x" && key != "y") || !extent || *extent < 0)
        reject(where_, "the header must read 'x = WIDTH, y = HEIGHT, rule = RULE', not '{}'", excerpt(line_));
      takeIn(key == "x" ? *extent : 0, key == "y" ? *extent : 0);
    }
    if (rule != std::string::npos) {
      const std::size_t equals = header.find('=', rule);
      const std::size_t start = equals == std::string::npos ? rule : equals + 1;
      std::size_t end = header.find(',', start);
      if (header.find(':', start) < end && end != std::string::npos &&
          trim(line_.substr(end + 1)).find_first_of("0123456789") == 0)
        end = header.find(',', end + 1);
      pattern_.rule = parseLifeRule(line_.substr(start, end - start), where_);
    }
  }

  void readRuns(bool afterHeader) {
    constexpr int kNoCount = -1;
    int count = kNoCount;
    for (bool more = !afterHeader || nextLine(); more; more = nextLine()) {
      if (trim(line_).starts_with('#')) continue;
      for (const char& c : line_) {
        if (c == '!') return;
        if (c >= '0' && c <= '9') {
          count = std::min(10 * std::max(count, 0) + (c - '0'), kLargestLifeSide + 1);
        } else if (c != ' ' && c != '\t') {
          readRun(c, count == kNoCount ? 1 : count);
          count = kNoCount;
        }
      }
    }
    reject(where_, "the pattern is cut short: it must end with '!'");
  }

  // `tag` lies in the current line.
  void readRun(const char& tag, int count) {
    // Old files mark some live cells with the letters p to y. Before a capital, those begin a higher state.
    const char next = &tag == &line_.back() ? ' ' : *(&tag + 1);
    const bool marksLiveCell = tag >= 'p' && tag <= 'y' && (next < 'A' || next > 'X');
    if (tag == '$') {
      x_ = 0;
      y_ = std::min(y_ + count, kLargestLifeSide + 1);
    } else if (tag == 'b' || tag == 'B' || tag == '.') {
      advance(count, false);
    } else if (tag == 'o' || tag == 'O' || tag == 'A' || marksLiveCell) {
      advance(count, true);
    } else {
      rejectCharacter(tag, "'b' (dead), 'o' (alive) or '$' (end of row)");
    }
  }

  void readRows() {
    do {
      if (trim(line_).starts_with('!')) continue;
      for (const char& c : line_.substr(0, line_.find_last_not_of(" \t") + 1)) {
        const bool alive = c == 'O' || c == 'o' || c == '*';
        if (!alive && c != '.' && c != ' ') rejectCharacter(c, "'.' (dead) or 'O' (alive)");
        advance(1, alive);
      }
      x_ = 0;
      y_ = std::min(y_ + 1, kLargestLifeSide + 1);
    } while (nextLine());
  }

  void advance(int count, bool alive) {
    takeIn(x_ + count, y_ + 1);
    if (alive) pattern_.runs.push_back({x_, y_, count});
    x_ += count;
  }

  void takeIn(std::int64_t width, std::int64_t height) {
    if (std::max(width, height) > kLargestLifeSide)
      reject(where_, "the pattern is larger than any grid; the limit is {} cells a side", kLargestLifeSide);
    pattern_.size = {std::max<int>(pattern_.size.width, width), std::max<int>(pattern_.size.height, height)};
  }

  [[noreturn]] void rejectCharacter(const char& c, std::string_view wanted) const {
    const Location place{where_.file, where_.line, static_cast<int>(&c - line_.data()) + 1};
    const bool printable = c > ' ' && c <= '~';
    reject(
        place, "expected {}, not {}", wanted,
        printable ? fmt::format("'{}'", c) : fmt::format("the byte {:#04x}", static_cast<unsigned char>(c)));
  }

  std::string_view rest_;
  std::string_view line_;
  Location where_;
  LifePattern pattern_;
  int x_ = 0;
  int y_ = 0;
};

}  // namespace

void LifePattern::crop() {
  // Runs are in order of their rows.
  const int top = runs.empty() ? 0 : runs.front().y;
  const int left = runs.empty() ? 0 : std::ranges::min(runs, {}, &LifeRun::x).x;
  size = {0, 0};
  for (LifeRun& run : runs) {
    run.x -= left;
    run.y -= top;
    size = {std::max(size.width, run.x + run.length), run.y + 1};
  }
}

LifePattern parseLifePattern(std::string_view text, const std::string& file) {
  return LifePatternReader(text, file).read();
}

}  // namespace ks
