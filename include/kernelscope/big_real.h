// A real number of any precision and a vast exponent range: an MPFR value that frees itself.
#pragma once

#include <mpfr.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ks {

class BigReal {
 public:
  static constexpr std::size_t kMostDigits = 100'000;

  BigReal(double value = 0, long bits = 64);
  BigReal(const BigReal& other);
  BigReal& operator=(const BigReal& other);
  ~BigReal() { mpfr_clear(value_); }

  // Decimal text, kept to all its digits. Refuses more than kMostDigits, and exponents as large.
  static std::optional<BigReal> parse(std::string_view text);
  // The shortest decimal text that parses to this value, if it came from text; else all its digits.
  std::string text() const;

  double toDouble() const { return mpfr_get_d(value_, MPFR_RNDN); }
  // The value is mantissa() * 2^exponent(), with the mantissa's size in [0.5, 1).
  double mantissa() const;
  long exponent() const;
  long bits() const { return mpfr_get_prec(value_); }
  bool isPositive() const { return mpfr_cmp_si(value_, 0) > 0; }

  BigReal withBits(long bits) const;
  // Results have the precision of the more precise operand.
  BigReal operator+(const BigReal& other) const { return combine(mpfr_add, other); }
  BigReal operator-(const BigReal& other) const { return combine(mpfr_sub, other); }
  BigReal operator*(const BigReal& other) const { return combine(mpfr_mul, other); }
  BigReal operator/(const BigReal& other) const { return combine(mpfr_div, other); }
  bool operator==(const BigReal& other) const { return mpfr_equal_p(value_, other.value_) != 0; }

  mpfr_ptr get() { return value_; }
  mpfr_srcptr get() const { return value_; }

 private:
  BigReal combine(int (*operation)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t),
                  const BigReal& other) const;

  mpfr_t value_;
};

}  // namespace ks
