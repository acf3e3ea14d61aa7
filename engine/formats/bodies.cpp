#include "formats/bodies.h"

#include <kernelscope/diagnostic.h>
#include <kernelscope/npy.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "base/text.h"
#include "formats/body_units.h"
#include "formats/table_row.h"

namespace ks {
namespace {

constexpr std::string_view kBodyFormats =
    "a bodies file has lines of 'id mass x y z vx vy vz', or a header that names mass x y z vx vy vz";

using Quantities = std::array<double, kBodyQuantities.size()>;

// They are kept as floats, with room to move, and speeds are squared.
constexpr Quantities kLargestQuantities{1e37, 1e30, 1e30, 1e30, 1e15, 1e15, 1e15};

void addBody(std::vector<Body>& bodies, const Quantities& values, const Location& where) {
  if (bodies.size() == kMostBodies) reject(where, "a file has at most {} bodies", kMostBodies);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double least = kBodyQuantities[i] == "mass" ? 0 : -kLargestQuantities[i];
    if (values[i] >= least && values[i] <= kLargestQuantities[i]) continue;
    reject(where, "{} of body {} is {:g}; it must be a number from {:g} to {:g}", kBodyQuantities[i],
           bodies.size() + 1, values[i], least, kLargestQuantities[i]);
  }
  const auto at = [&](std::size_t i) { return static_cast<float>(values[i]); };
  bodies.push_back({at(0), {at(1), at(2), at(3)}, {at(4), at(5), at(6)}});
}

std::vector<Body> bodiesOfArray(const HostArray& array, const Location& where) {
  const std::size_t rows = array.shape.size() == 2 ? array.shape[1] : 0;
  const std::size_t columns = rows > 0 ? array.shape[0] : 0;
  if (columns != 4 && columns != 7 && columns != 8) {
    reject(where,
           "the array has shape ({}); each body needs a row of mass x y z vx vy vz, the same after an id, "
           "or x y z mass",
           fmt::join(array.shape.rbegin(), array.shape.rend(), ", "));
  }
  std::vector<Body> bodies;
  for (std::size_t row = 0; row < rows; ++row) {
    Quantities values{};
    for (std::size_t i = 0; i < std::min(columns, values.size()); ++i)
      values[i] = array.scalar(row * columns + (columns == 4 ? (i + 3) % 4 : i + columns - values.size()));
    addBody(bodies, values, where);
  }
  return bodies;
}

// "V_x (km/s)" and "vel_x" are vx.
std::string quantityNamed(std::string_view cell) {
  std::string name = lowercase(cell.substr(0, cell.find_first_of("([")));
  std::erase_if(name, [](char c) { return c == '_' || c == ' ' || c == '-' || c == '\n' || c == ':'; });
  if (name.size() == 4 && name.starts_with("pos")) return name.substr(3);
  if (name.size() == 4 && name.starts_with("vel")) return "v" + name.substr(3);
  return name == "m" ? "mass" : name;
}

std::size_t quantitiesNamedIn(const Cells& cells) {
  return std::ranges::count_if(kBodyQuantities, [&](std::string_view quantity) {
    return std::ranges::count(cells, quantity, quantityNamed) > 0;
  });
}

// The last row above the numbers that names every quantity; a comment will do, as numpy.savetxt writes one.
// Failing that, a row that looks like a header is taken, to be refused for the names that it lacks.
const TableRow* findHeader(std::span<const TableRow> above, std::size_t width) {
  const TableRow* complete = nullptr;
  const TableRow* partial = nullptr;
  for (const TableRow& row : above) {
    const Cells cells = row.cells();
    const std::size_t named = quantitiesNamedIn(cells);
    if (named == kBodyQuantities.size() && (!row.marked || !complete || complete->marked)) complete = &row;
    if (row.marked ? cells.size() == width && named > 0 : cells.size() == width || named >= 3) partial = &row;
  }
  return complete ? complete : partial;
}

// By its label or its sums. A body at rest amid a symmetric system may be the sum of the others by chance.
bool isRowOfTotals(const Cells& cells, const Quantities& values, const Quantities& sums, std::size_t summed) {
  constexpr std::array kLabels{"total", "totals", "subtotal", "grandtotal", "sum", "mean", "average"};
  const auto isLabel = [&](auto cell) { return std::ranges::count(kLabels, quantityNamed(cell)) > 0; };
  const auto agree = [](double a, double b) { return std::abs(a - b) <= 1e-3 * std::abs(a) + 1e-12; };
  if (std::ranges::any_of(cells, isLabel)) return true;
  return summed > 1 && std::ranges::equal(values, sums, agree) && std::ranges::count(values, 0) < 6;
}

class BodyTableReader {
 public:
  explicit BodyTableReader(const std::string& file) : where_{file} {}

  BodySystem read(std::span<const TableRow> rows) {
    const auto isData = [](const TableRow& row) { return !row.marked && holdNumbers(row.cells()); };
    auto row = std::ranges::find_if(rows, isData);
    const TableRow first = row == rows.end() ? TableRow{} : *row;
    header_ = findHeader({rows.begin(), row}, first.cells().size());
    if (header_ && !header_->marked) separator_ = separatorOf(header_->text);
    if (separator_ == ' ') separator_ = separatorOf(first.text);
    std::optional<double> gravity;
    if (header_) {
      readHeader(first.cells().size());
      row = std::ranges::upper_bound(rows, header_->line, {}, &TableRow::line);
      const bool unitsBelow = row != rows.end() && isRowOfUnits(row->cells(), columns_);
      if (unitsBelow) where_.line = row->line;
      gravity = gravityIn(unitsBelow ? (row++)->cells() : unitsInNames(names_), columns_, where_);
    }
    for (; row != rows.end(); ++row) readRow(*row);
    if (bodies_.empty()) reject({where_.file}, "there are no bodies in this file; {}", kBodyFormats);
    return {std::move(bodies_), gravity};
  }

 private:
  void readHeader(std::size_t width) {
    where_.line = header_->line;
    names_ = header_->cells();
    // Words may lead up to the names, as in "# columns: mass x y z vx vy vz".
    while (header_->marked && names_.size() > width && quantitiesNamedIn({names_[0]}) == 0)
      names_.erase(names_.begin());
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const auto times = std::ranges::count(names_, kBodyQuantities[i], quantityNamed);
      if (times != 1) {
        reject(where_, "the header has {} column '{}'; it must name mass x y z vx vy vz",
               times == 0 ? "no" : "more than one", kBodyQuantities[i]);
      }
      columns_[i] = std::ranges::find(names_, kBodyQuantities[i], quantityNamed) - names_.begin();
    }
  }

  // A name such as #1, or a spreadsheet's #N/A, begins like a comment.
  bool isComment(const TableRow& row, const Cells& cells) const {
    const std::size_t last = std::ranges::max(columns_);
    const bool isRow = header_ && cells.size() > last && (separator_ != ' ' || parseCell(cells[last]));
    if (!isRow || row.text.find_first_of(" \t") == 0) return true;
    if (parseCell(cells[0]) && std::ranges::min(columns_) == 0) return true;
    if (parseCell(cells[0]) && quantityNamed(names_[0]).ends_with("name")) return false;
    reject(where_, "this may be a body or a comment; put a space after the mark, or quote the first cell");
  }

  void readRow(const TableRow& row) {
    where_.line = row.line;
    const Cells cells = splitCells(row.text, separator_);
    if (cells == names_ || (row.marked && isComment(row, cells))) return;  // joined files repeat their header
    const std::size_t width = names_.size();
    // In a table with separators, columns that we do not use may be left empty at the end.
    if (cells.size() > width || cells.size() < (separator_ == ' ' ? width : std::ranges::max(columns_) + 1)) {
      if (!header_) reject(where_, "this row has {} values, not 8; {}", cells.size(), kBodyFormats);
      const bool commas = separator_ == ',' && cells.size() > width;
      reject(where_, "this row has {} values, but the header on line {} names {}{}", cells.size(),
             header_->line, width, commas ? "; with decimal commas, separate columns by ';'" : "");
    }
    if (!header_ && std::fmod(number(cells[0], "the id"), 1) != 0)
      reject(where_, "the id is {}, not a whole number; {}", excerpt(cells[0]), kBodyFormats);
    Quantities values{};
    for (std::size_t i = 0; i < values.size(); ++i)
      values[i] = number(cells[columns_[i]], kBodyQuantities[i]);
    if (header_ && isRowOfTotals(cells, values, sums_, bodies_.size()))
      reject(where_, "this row seems to sum up the others; delete it, or rename and move it if it is a body");
    std::ranges::transform(sums_, values, sums_.begin(), std::plus{});
    addBody(bodies_, values, where_);
  }

  double number(std::string_view cell, std::string_view name) {
    const auto value = parseCell(cell);
    if (!value) reject(where_, "{} is '{}'; it must be a finite number", name, excerpt(cell));
    // With both marks about, 1,234 could be either of two numbers.
    seenPoint_ |= cell.find('.') != std::string_view::npos;
    seenComma_ |= cell.find(',') != std::string_view::npos;
    if (seenPoint_ && seenComma_) {
      reject(where_,
             "{} is '{}', but earlier numbers have another decimal mark; use one, and do not group digits",
             name, excerpt(cell));
    }
    return *value;
  }

  Location where_;
  const TableRow* header_ = nullptr;
  Cells names_{"id", "mass", "x", "y", "z", "vx", "vy", "vz"};
  BodyColumns columns_{1, 2, 3, 4, 5, 6, 7};
  char separator_ = ' ';
  bool seenPoint_ = false;
  bool seenComma_ = false;
  Quantities sums_{};
  std::vector<Body> bodies_;
};

}  // namespace

BodySystem parseBodies(std::string_view bytes, const std::string& file) {
  if (looksLikeNpy(bytes)) {
    const HostArray array = parseNpy(bytes, file);
    if (array.type.isStruct())
      reject({file}, "the array's type is a struct; save bodies as a plain array of numbers");
    return {bodiesOfArray(array, {file})};
  }
  const std::string text = withPlainSpaces(normalizeText(bytes));
  if (text.find('\0') != std::string::npos)
    reject({file}, "this has a zero byte, so it is neither text nor a .npy file; {}", kBodyFormats);
  return BodyTableReader(file).read(splitRows(text, file));
}

}  // namespace ks
