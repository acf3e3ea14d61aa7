#include "inputs/bodies.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/diagnostic.h"
#include "base/text.h"
#include "inputs/npy.h"
#include "inputs/table_row.h"

namespace ks {
namespace {

constexpr std::array<std::string_view, 7> kQuantities{"mass", "x", "y", "z", "vx", "vy", "vz"};
constexpr std::string_view kBodyFormats =
    "a bodies file has lines of 'id mass x y z vx vy vz', or a header that names mass x y z vx vy vz";
// Beyond this, squared distances and close pulls would overflow a float.
constexpr double kLargestQuantity = 1e15;
constexpr std::size_t kLongestBodyLine = 1 << 16;

using Quantities = std::array<double, kQuantities.size()>;
using Cells = std::vector<std::string_view>;

// What is wrong with a body, or "".
std::string faultOf(const Quantities& values) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!std::isfinite(values[i]))
      return fmt::format("{} is {}; it must be a finite number", kQuantities[i], values[i]);
    if (std::abs(values[i]) > kLargestQuantity) {
      return fmt::format("{} is {:g}, but the limit is {:g}; use units in which G = 1", kQuantities[i],
                         values[i], kLargestQuantity);
    }
  }
  return values[0] < 0 ? fmt::format("the mass is {:g}; it cannot be negative", values[0]) : "";
}

Body bodyFrom(const Quantities& values) {
  const auto at = [&](std::size_t i) { return static_cast<float>(values[i]); };
  return {at(0), {at(1), at(2), at(3)}, {at(4), at(5), at(6)}};
}

std::vector<Body> bodiesOfNpy(std::string_view bytes, const std::string& file) {
  const HostArray array = parseNpy(bytes, file);
  const std::size_t columns = array.shape.size() == 2 ? array.shape[0] : 0;
  if (columns != 4 && columns != 7 && columns != 8) {
    reject(
        {file},
        "the array has shape ({}); bodies need (n, 7) for mass x y z vx vy vz, (n, 8) with an id first, or "
        "(n, 4) for x y z mass",
        fmt::join(array.shape.rbegin(), array.shape.rend(), ", "));
  }
  const std::size_t rows = array.shape[1];
  if (rows == 0 || rows > kMostBodies)
    reject({file}, "there are {} bodies; a file has 1 to {}", rows, kMostBodies);
  std::vector<Body> bodies;
  for (std::size_t row = 0; row < rows; ++row) {
    Quantities values{};
    for (std::size_t i = 0; i < std::min(columns, values.size()); ++i)
      values[i] = array.scalar(row * columns + (columns == 4 ? (i + 3) % 4 : i + columns - values.size()));
    if (const std::string fault = faultOf(values); !fault.empty())
      reject({file}, "in row {}, counting from 0, {}", row, fault);
    bodies.push_back(bodyFrom(values));
  }
  return bodies;
}

// "V_x (km/s)" is vx.
std::string quantityNamed(std::string_view cell) {
  std::string name = lowercase(cell.substr(0, cell.find_first_of("([")));
  std::erase_if(name, [](char c) { return c == '_' || c == ' ' || c == '-'; });
  return name == "m" ? "mass" : name;
}

std::size_t quantitiesNamedIn(const Cells& cells) {
  return std::ranges::count_if(kQuantities, [&](std::string_view quantity) {
    return std::ranges::count(cells, quantity, quantityNamed) > 0;
  });
}

// These begin like a comment, but stand where a number should.
bool startsWithSpreadsheetError(std::string_view text) {
  constexpr std::array kErrors{"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"};
  return std::ranges::any_of(kErrors, [&](const char* error) { return text.starts_with(error); });
}

class BodyTableReader {
 public:
  explicit BodyTableReader(const std::string& file) : where_{file} {}

  std::vector<Body> read(std::string_view text) {
    while (!text.empty()) {
      const std::string_view line = text.substr(0, text.find('\n'));
      text.remove_prefix(std::min(text.size(), line.size() + 1));
      ++where_.line;
      if (line.size() > kLongestBodyLine)
        reject(where_, "a line has at most {} characters; {}", kLongestBodyLine, kBodyFormats);
      readLine(line);
    }
    if (bodies_.empty()) reject({where_.file}, "there are no bodies in this file; {}", kBodyFormats);
    return std::move(bodies_);
  }

 private:
  struct Heading {
    Cells cells;
    char separator = ' ';
    int line = 0;
  };

  void readLine(std::string_view line) {
    constexpr std::string_view kCommentMarks = "#%!/";
    const std::string_view text = trim(line);
    if (text.find_first_not_of(",;|\t \"\x1A") == std::string_view::npos) return;
    if (kCommentMarks.find(text[0]) != std::string_view::npos && !startsWithSpreadsheetError(text)) {
      // numpy.savetxt writes its header as a comment.
      const Heading heading =
          headingOf(text.substr(std::min(text.size(), text.find_first_not_of(kCommentMarks))));
      if (bodies_.empty() && quantitiesNamedIn(heading.cells) == kQuantities.size()) comment_ = heading;
      return;
    }
    line = line.substr(0, std::min({line.find(" #"), line.find("\t#"), line.find(" //")}));
    if (bodies_.empty() && !startsTable(line)) return;
    const Cells cells = splitCells(line, separator_);
    if (cells != header_.cells) readRow(cells);  // joined files repeat their header
  }

  Heading headingOf(std::string_view line) const {
    const char separator = guessSeparator(line);
    Cells cells = splitCells(line, separator);
    if (separator == ' ')
      std::erase_if(cells, [](std::string_view cell) { return cell.find_first_of("([") == 0; });
    return {cells, separator, where_.line};
  }

  // Before the first row come titles and the header: lines that are mostly words.
  bool startsTable(std::string_view line) {
    const Heading heading = headingOf(line);
    const std::size_t numbers = std::ranges::count_if(heading.cells, [](std::string_view cell) {
      return parseCell(cell) || lowercase(cell).ends_with("nan") || lowercase(cell).ends_with("inf");
    });
    const bool namesColumns = quantitiesNamedIn(heading.cells) >= 3;
    const bool isRow = numbers >= 4 || 2 * numbers > heading.cells.size() ||
                       (header_.line > 0 && (numbers > 0 || heading.cells.size() == header_.cells.size()));
    if (namesColumns || !isRow) {
      (namesColumns ? header_ : title_) = heading;
      return false;
    }
    const bool spaced = heading.separator == ' ' && header_.separator != '\t';
    separator_ = header_.separator == ' ' || spaced ? heading.separator : header_.separator;
    chooseColumns(splitCells(line, separator_).size());
    return true;
  }

  void chooseColumns(std::size_t rowWidth) {
    if (header_.line == 0 && comment_.line > 0) {
      // Words may lead up to the names, as in "# columns: mass x y z vx vy vz".
      header_ = comment_;
      while (header_.cells.size() > rowWidth && quantitiesNamedIn({header_.cells[0]}) == 0)
        header_.cells.erase(header_.cells.begin());
    }
    if (header_.line == 0 && title_.separator != ' ' && title_.cells.size() == rowWidth) header_ = title_;
    if (header_.line == 0) return;
    for (std::size_t i = 0; i < kQuantities.size(); ++i) {
      const auto times = std::ranges::count(header_.cells, kQuantities[i], quantityNamed);
      if (times != 1) {
        reject({where_.file, header_.line}, "the header has {} column '{}'; it must name mass x y z vx vy vz",
               times == 0 ? "no" : "more than one", kQuantities[i]);
      }
      columns_[i] = std::ranges::find(header_.cells, kQuantities[i], quantityNamed) - header_.cells.begin();
    }
  }

  void requireWidth(const Cells& cells) const {
    if (header_.line == 0) {
      if (cells.size() != kQuantities.size() + 1)
        reject(where_, "this row has {} values, not 8; {}", cells.size(), kBodyFormats);
      return;
    }
    // In a table with separators, columns that we do not use may be left empty at the end.
    const std::size_t fewest = separator_ == ' ' ? header_.cells.size() : std::ranges::max(columns_) + 1;
    if (cells.size() >= fewest && cells.size() <= header_.cells.size()) return;
    reject(
        where_, "this row has {} values, but the header on line {} names {}{}", cells.size(), header_.line,
        header_.cells.size(),
        separator_ == ',' && cells.size() > fewest ? "; with decimal commas, separate columns by ';'" : "");
  }

  void readRow(const Cells& cells) {
    requireWidth(cells);
    if (bodies_.size() == kMostBodies) reject(where_, "a file has at most {} bodies", kMostBodies);
    if (header_.line == 0) number(cells[0], "the id");
    Quantities values{};
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = number(cells[columns_[i]], kQuantities[i]);
    if (const std::string fault = faultOf(values); !fault.empty()) reject(where_, "{}", fault);
    bodies_.push_back(bodyFrom(values));
  }

  double number(std::string_view cell, std::string_view name) {
    const auto value = parseCell(cell);
    if (!value) {
      reject(where_, "{} is '{}'; it must be a finite number{}", name, excerpt(cell),
             bodies_.empty() && header_.line > 0 ? ". A row of units must start with '#'" : "");
    }
    // With both marks about, 1,234 could be either of two numbers.
    const std::size_t mark = cell.find_first_of(".,");
    if (mark != std::string_view::npos &&
        std::exchange(decimalMark_, cell[mark]) == (cell[mark] == '.' ? ',' : '.')) {
      reject(
          where_,
          "{} is '{}', but earlier numbers have another decimal mark; use one, and no thousands separators",
          name, excerpt(cell));
    }
    return *value;
  }

  Location where_;
  Heading header_;
  Heading comment_;
  Heading title_;
  char separator_ = ' ';
  char decimalMark_ = 0;
  std::array<std::size_t, kQuantities.size()> columns_{1, 2, 3, 4, 5, 6, 7};
  std::vector<Body> bodies_;
};

}  // namespace

std::vector<Body> parseBodies(std::string_view bytes, const std::string& file) {
  if (looksLikeNpy(bytes)) return bodiesOfNpy(bytes, file);
  constexpr std::size_t kSniffed = 4096;
  if (normalizeText(bytes.substr(0, kSniffed)).find('\0') != std::string::npos)
    reject({file}, "this is neither text nor a .npy file; {}", kBodyFormats);
  const std::string text = normalizeText(bytes);
  return BodyTableReader(file).read(text);
}

}  // namespace ks
