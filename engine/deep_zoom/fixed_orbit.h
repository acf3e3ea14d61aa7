// BigOrbit's iteration in fixed point, which is quicker: an orbit that has not escaped
// needs no exponents, and its square needs only the leading half of each product.
#pragma once

#include <kernelscope/big_real.h>

#include <cstdint>
#include <vector>

namespace ks {

// mantissa * 2^exponent, with the mantissa's size in [0.5, 1), or 0.
struct WideReal {
  double mantissa = 0;
  long exponent = 0;
};

class FixedOrbit {
 public:
  // Whether it can follow an orbit that has this c, or that starts here. Longer numbers are better left to
  // MPFR.
  static bool canHold(const BigReal& x, const BigReal& y, long bits);

  // `bits` is how many follow the point.
  FixedOrbit(const BigReal& cx, const BigReal& cy, long bits, bool burningShip = false);

  void startAt(const BigReal& x, const BigReal& y);
  // For the steps to come, and no more than at first. c keeps all its digits.
  void setBits(long bits);
  // |z| must be below 2^16.
  void step();
  WideReal x() const { return leadingDigits(&Digit::x); }
  WideReal y() const { return leadingDigits(&Digit::y); }

 private:
  // Digit i is worth 2^(-60 i). Each has a sign of its own, so sums and differences need no borrowing.
  struct Digit {
    std::int64_t x = 0, y = 0;
    std::int64_t sum = 0;  // of x and y
  };

  static std::vector<Digit> digitsOf(const BigReal& x, const BigReal& y, std::size_t count);
  WideReal leadingDigits(std::int64_t Digit::*part) const;

  std::vector<Digit> c_, z_;
  bool burningShip_;
};

}  // namespace ks
