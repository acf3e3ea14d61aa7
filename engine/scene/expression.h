// Whole-number arithmetic in declarations: integers, names, + - * / >>, brackets, min and log2 (rounded up).
// `len(pos)`, `pos.width` and `device.cores` count as names; the caller says what each name is worth.
#pragma once

#include <kernelscope/diagnostic.h>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

class Expression {
 public:
  struct Name {
    enum class Part { Value, Length, Width, Height, Cores, Lanes };
    std::string name;
    Part part = Part::Value;

    bool isAboutDevice() const { return part == Part::Cores || part == Part::Lanes; }
  };
  using Lookup = std::function<std::int64_t(const Name&)>;

  Expression() = default;
  Expression(std::string_view text, Location location);

  std::int64_t evaluate(const Lookup& lookup) const;
  // Those that a scene must declare, and `width`, `height` and `iteration`.
  std::vector<Name> names() const;
  const Location& location() const { return location_; }

 private:
  enum class Operation { Number, Name, Add, Subtract, Multiply, Divide, Shift, Log2, Min };
  struct Term {
    Operation operation;
    std::int64_t number = 0;
    Name name;
  };
  class Parser;

  std::int64_t combine(Operation operation, std::int64_t left, std::int64_t right) const;

  std::vector<Term> postfix_;
  std::string text_;
  Location location_;
};

}  // namespace ks
