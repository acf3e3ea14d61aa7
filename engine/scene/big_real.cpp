#include <kernelscope/big_real.h>
#include <kernelscope/diagnostic.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace ks {
namespace {

constexpr double kBitsPerDigit = 3.321928094887362;
// Bits beyond those that the digits need, so that text() gives the digits back.
constexpr long kGuardBits = 8;

}  // namespace

BigReal::BigReal(double value, long bits) {
  mpfr_init2(value_, bits);
  mpfr_set_d(value_, value, MPFR_RNDN);
}

BigReal::BigReal(const BigReal& other) : BigReal(0, other.bits()) {
  mpfr_set(value_, other.value_, MPFR_RNDN);
}

BigReal& BigReal::operator=(const BigReal& other) {
  BigReal copy(other);
  mpfr_swap(value_, copy.value_);
  return *this;
}

std::optional<BigReal> BigReal::parse(std::string_view text) {
  const std::string number(trim(text));
  if (number.empty() || number.find_first_not_of("0123456789+-.eE") != std::string::npos) return std::nullopt;
  const std::string_view significand = std::string_view(number).substr(0, number.find_first_of("eE"));
  const std::size_t digits = std::ranges::count_if(significand, [](char c) { return c >= '0' && c <= '9'; });
  if (digits > kMostDigits) reject({}, "a coordinate has {} digits; the limit is {}", digits, kMostDigits);

  BigReal value(0, static_cast<long>(std::max<std::size_t>(digits, 20) * kBitsPerDigit) + kGuardBits + 1);
  mpfr_clear_underflow();
  if (mpfr_set_str(value.value_, number.c_str(), 10, MPFR_RNDN) != 0) return std::nullopt;
  if (!mpfr_number_p(value.value_) || mpfr_underflow_p() ||
      std::abs(value.exponent()) > kMostDigits * kBitsPerDigit + 1) {
    reject({}, "the exponent of '{}' is past the limit of {}", excerpt(number), kMostDigits);
  }
  return value;
}

std::string BigReal::text() const {
  if (mpfr_zero_p(value_)) return "0";
  const auto count = std::clamp<std::size_t>(static_cast<std::size_t>((bits() - kGuardBits) / kBitsPerDigit),
                                             2, kMostDigits);
  mpfr_exp_t point = 0;
  char* raw = mpfr_get_str(nullptr, &point, 10, count, value_, MPFR_RNDN);
  const std::string sign = raw[0] == '-' ? "-" : "";
  std::string digits = raw + sign.size();
  mpfr_free_str(raw);
  digits.erase(digits.find_last_not_of('0') + 1);

  std::string power;
  if (point < -5 || point > 15) {
    power = fmt::format("e{}", point - 1);
    point = 1;
  }
  if (point <= 0) return sign + "0." + std::string(-point, '0') + digits;
  if (std::ssize(digits) > point)
    digits.insert(point, 1, '.');
  else
    digits.resize(point, '0');
  return sign + digits + power;
}

double BigReal::mantissa() const {
  long ignored = 0;
  return mpfr_get_d_2exp(&ignored, value_, MPFR_RNDN);
}

long BigReal::exponent() const {
  long power = 0;
  mpfr_get_d_2exp(&power, value_, MPFR_RNDN);
  return power;
}

BigReal BigReal::withBits(long bits) const {
  BigReal result(0, bits);
  mpfr_set(result.value_, value_, MPFR_RNDN);
  return result;
}

BigReal BigReal::combine(int (*operation)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t),
                         const BigReal& other) const {
  BigReal result(0, std::max(bits(), other.bits()));
  operation(result.value_, value_, other.value_, MPFR_RNDN);
  return result;
}

}  // namespace ks
