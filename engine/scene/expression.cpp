#include "scene/expression.h"

#include <algorithm>
#include <bit>

#include "base/text.h"

namespace ks {

class Expression::Parser {
 public:
  explicit Parser(Expression& target) : target_(target), rest_(target.text_) {}

  void parse() {
    shift();
    if (!trim(rest_).empty()) fail(fmt::format("unexpected '{}'", excerpt(trim(rest_))));
  }

 private:
  void shift() {
    if (++depth_ > kDeepest) fail("brackets nest too deeply");
    sum();
    while (take(">>")) operand(&Parser::sum, Operation::Shift);
    --depth_;
  }

  void sum() {
    product();
    while (true) {
      if (take("+"))
        operand(&Parser::product, Operation::Add);
      else if (take("-"))
        operand(&Parser::product, Operation::Subtract);
      else
        return;
    }
  }

  void product() {
    atom();
    while (true) {
      if (take("*"))
        operand(&Parser::atom, Operation::Multiply);
      else if (take("/"))
        operand(&Parser::atom, Operation::Divide);
      else
        return;
    }
  }

  void atom() {
    if (take("(")) {
      shift();
      return close();
    }
    const std::string first = word();
    if (first == "log2" && take("(")) {
      operand(&Parser::shift, Operation::Log2);
      close();
    } else if (first == "min" && take("(")) {
      shift();
      while (take(",")) operand(&Parser::shift, Operation::Min);
      close();
    } else if (first == "len" && take("(")) {
      emitName(word(), Name::Part::Length);
      close();
    } else if (!isIdentifier(first)) {
      const auto number = parseInteger(first);
      if (!number || rest_.starts_with('.')) fail("only whole numbers are allowed");
      target_.postfix_.push_back({Operation::Number, *number});
    } else if (take(".")) {
      emitName(first, partOf(first));
    } else {
      emitName(first, Name::Part::Value);
    }
  }

  Name::Part partOf(const std::string& whole) {
    const std::string part = word();
    if (part == "width" || part == "height") return part == "width" ? Name::Part::Width : Name::Part::Height;
    if (whole != "device") fail("a buffer has only .width and .height");
    if (part != "cores" && part != "lanes") fail("the device has only .cores and .lanes");
    return part == "cores" ? Name::Part::Cores : Name::Part::Lanes;
  }

  void operand(void (Parser::*rule)(), Operation operation) {
    (this->*rule)();
    target_.postfix_.push_back({operation});
  }

  void emitName(const std::string& name, Name::Part part) {
    target_.postfix_.push_back({Operation::Name, 0, {name, part}});
  }

  std::string word() {
    rest_ = trim(rest_);
    std::string found(rest_.begin(), std::ranges::find_if_not(rest_, isNameCharacter));
    if (found.empty()) fail("expected a number or a name");
    rest_.remove_prefix(found.size());
    return found;
  }

  bool take(std::string_view symbol) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(symbol)) return false;
    rest_.remove_prefix(symbol.size());
    return true;
  }

  void close() {
    if (!take(")")) fail("expected ')'");
  }

  [[noreturn]] void fail(std::string_view problem) const {
    reject(target_.location_, "in '{}': {}", excerpt(target_.text_), problem);
  }

  static constexpr int kDeepest = 32;
  Expression& target_;
  std::string_view rest_;
  int depth_ = 0;
};

Expression::Expression(std::string_view text, Location location)
    : text_(trim(text)), location_(std::move(location)) {
  Parser(*this).parse();
}

std::int64_t Expression::evaluate(const Lookup& lookup) const {
  std::vector<std::int64_t> stack;
  for (const Term& term : postfix_) {
    if (term.operation == Operation::Number) {
      stack.push_back(term.number);
    } else if (term.operation == Operation::Name) {
      stack.push_back(lookup(term.name));
    } else if (term.operation == Operation::Log2) {
      stack.back() = stack.back() <= 1 ? 0 : std::bit_width(static_cast<std::uint64_t>(stack.back() - 1));
    } else {
      const std::int64_t right = stack.back();
      stack.pop_back();
      stack.back() = combine(term.operation, stack.back(), right);
    }
  }
  return stack.back();
}

std::int64_t Expression::combine(Operation operation, std::int64_t left, std::int64_t right) const {
  std::int64_t result = 0;
  bool overflow = false;
  switch (operation) {
    case Operation::Add:
      overflow = __builtin_add_overflow(left, right, &result);
      break;
    case Operation::Subtract:
      overflow = __builtin_sub_overflow(left, right, &result);
      break;
    case Operation::Multiply:
      overflow = __builtin_mul_overflow(left, right, &result);
      break;
    case Operation::Min:
      return std::min(left, right);
    case Operation::Divide:
      if (right == 0) reject(location_, "'{}' divides by zero", excerpt(text_));
      if (right == -1) return combine(Operation::Subtract, 0, left);
      return left / right;
    default:
      if (right < 0) reject(location_, "'{}' shifts by a negative amount", excerpt(text_));
      return left >> std::min<std::int64_t>(right, 63);
  }
  if (overflow) reject(location_, "'{}' is too large for 64 bits", excerpt(text_));
  return result;
}

std::vector<Expression::Name> Expression::names() const {
  std::vector<Name> found;
  for (const Term& term : postfix_) {
    if (term.operation == Operation::Name && !term.name.isAboutDevice()) found.push_back(term.name);
  }
  return found;
}

}  // namespace ks
