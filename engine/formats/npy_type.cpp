#include "formats/npy_type.h"

#include "base/text.h"
#include "code/type_outline.h"

namespace ks {
namespace {

// "f4", "u1" and so on.
std::string npyTypeCode(const ElementType& type) {
  return fmt::format("{}{}", type.isFloating() ? 'f' : type.isSigned() ? 'i' : 'u', type.scalarBytes());
}

class NpyTypeReader {
 public:
  NpyTypeReader(std::string_view text, const Location& where) : text_(text), rest_(text), where_(where) {}

  NpyType read() {
    const bool hasFields = rest_.starts_with('[');
    readType("", {}, 0);
    if (fields_.empty()) refuse();
    return {hasFields ? ElementType::ofStruct("", fields_, offset_) : ElementType{fields_[0].scalar},
            bigEndian_, text_.size() - rest_.size()};
  }

 private:
  void readType(const std::string& name, const Shape& shape, int depth) {
    if (!take('[')) return addNumbers(name, quoted(), shape);
    if (depth > kDeepestStruct) refuse();
    while (take('(')) {
      const std::string own(quoted());
      expect(',');
      readField(name.empty() || own.empty() ? own : fmt::format("{}.{}", name, own), depth + 1);
      expect(')');
      take(',');
    }
    expect(']');
  }

  // Its shape comes after its type, so the type is read again for each struct of an array.
  void readField(const std::string& name, int depth) {
    rest_ = trim(rest_);
    const std::string_view type = rest_;
    skipType();
    const Shape shape = take(',') ? readShape() : Shape{};
    const std::string_view after = rest_;
    const bool repeats = type.starts_with('[');
    for (std::int64_t i = 0; i < (repeats ? elementCount(shape) : 1); ++i) {
      if (++steps_ > kMostStructNumbers) refuse();
      rest_ = type;
      readType(repeats ? name + indicesText(shape, i) : name, shape, depth);
    }
    rest_ = after;
  }

  void skipType() {
    int open = 0;
    do {
      if (rest_.empty()) refuse();
      open += rest_[0] == '[' ? 1 : rest_[0] == ']' ? -1 : 0;
      if (rest_[0] == '\'' || rest_[0] == '"')
        quoted();
      else
        rest_.remove_prefix(1);
    } while (open > 0);
  }

  Shape readShape() {
    Shape shape;
    expect('(');
    while (!take(')')) {
      const std::string_view digits = rest_.substr(0, rest_.find_first_of(",)"));
      const auto extent = parseInteger(digits);
      if (!extent || *extent < 1) refuse();
      shape.insert(shape.begin(), *extent);
      rest_.remove_prefix(digits.size());
      take(',');
    }
    return shape;
  }

  void addNumbers(const std::string& name, std::string_view code, const Shape& shape) {
    constexpr std::int64_t kMostPadding = 1 << 20;
    if (const auto padding = code.starts_with("|V") ? parseInteger(code.substr(2)) : std::nullopt) {
      if (*padding < 0 || *padding > kMostPadding || !shape.empty()) refuse();
      offset_ += *padding;
      return;
    }
    const std::int64_t count = elementCount(shape);
    if (code.size() != 3 || count > kMostStructNumbers || (numbers_ += count) > kMostStructNumbers) refuse();
    const ElementType type{scalarOf(code.substr(1))};
    fields_.push_back({name, type.scalar, offset_, shape});
    for (std::int64_t i = 0; i < count; ++i, offset_ += type.bytes()) {
      if (code[0] == '>') bigEndian_.emplace_back(offset_, type.bytes());
    }
  }

  Scalar scalarOf(std::string_view code) const {
    if (code == "b1") return Scalar::UChar;
    for (int scalar = 0; scalar <= static_cast<int>(Scalar::Half); ++scalar) {
      if (npyTypeCode({static_cast<Scalar>(scalar)}) == code) return static_cast<Scalar>(scalar);
    }
    refuse();
  }

  std::string_view quoted() {
    const char quote = take('"') ? '"' : '\'';
    if (quote == '\'') expect(quote);
    const std::string_view inside = rest_.substr(0, rest_.find(quote));
    rest_.remove_prefix(inside.size());
    expect(quote);
    return inside;
  }

  bool take(char symbol) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(symbol)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  void expect(char symbol) {
    if (!take(symbol)) refuse();
  }

  [[noreturn]] void refuse() const {
    reject(where_,
           "the array's type is {}; save it as integers, float32 or float64, or as a struct of up to {} of "
           "those",
           excerpt(text_.substr(0, text_.find(", 'fortran_order'"))), kMostStructNumbers);
  }

  std::string_view text_;
  std::string_view rest_;
  const Location& where_;
  std::vector<StructField> fields_;
  std::vector<std::pair<std::size_t, std::size_t>> bigEndian_;
  std::size_t offset_ = 0;
  std::int64_t numbers_ = 0;
  std::int64_t steps_ = 0;
};

}  // namespace

NpyType parseNpyType(std::string_view text, const Location& where) {
  return NpyTypeReader(text, where).read();
}

std::string formatNpyType(const ElementType& type) {
  if (!type.isStruct()) return fmt::format("'{}{}'", type.scalarBytes() == 1 ? '|' : '<', npyTypeCode(type));
  std::vector<std::string> parts;
  std::size_t end = 0;
  const auto padTo = [&](std::size_t offset) {
    if (offset > end) parts.push_back(fmt::format("('', '|V{}')", offset - end));
  };
  for (const StructField& field : type.fields) {
    padTo(field.offset);
    const ElementType number{field.scalar};
    parts.push_back(fmt::format("('{}', {}{})", field.name, formatNpyType(number),
                                field.shape.empty() ? "" : ", " + npyShapeText(field.shape)));
    end = field.offset + elementCount(field.shape) * number.bytes();
  }
  padTo(type.bytes());
  return fmt::format("[{}]", join(parts, ", "));
}

std::string npyShapeText(const Shape& shape) {
  return fmt::format("({}{})", fmt::join(shape.rbegin(), shape.rend(), ", "), shape.size() == 1 ? "," : "");
}

}  // namespace ks
