// Whether a number is close enough to the one expected, given the data that it stands among.
// docs/reference/check-lines.md has the rule, under "Tolerances".
#pragma once

#include <kernelscope/host_array.h>

namespace ks {

// What a buffer's own numbers do not tell.
struct Surroundings {
  double operandSize = 0;  // see sizeOfOperands
  bool isLight = false;    // 1 is white
};

// The most that rounding is taken to leave in a result of arithmetic on numbers of that size.
double roundingOf(double size, Scalar scalar);

// For one lane of two arrays of one type and length.
class Closeness {
 public:
  Closeness(const HostArray& expected, const HostArray& actual, int lane, double amount,
            const Surroundings& surroundings);

  bool holds(long double expected, long double actual) const;

 private:
  double amount_;
  bool floating_;
  double leastScale_ = 1;  // stands in for a smaller expected magnitude
  double rounding_ = 0;    // any difference up to this is let off
  double residue_ = 0;     // and so are two numbers that are both below this
};

}  // namespace ks
