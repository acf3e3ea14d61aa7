#include "deep_zoom/fixed_orbit.h"

#include <cmath>

#include "deep_zoom/fractal.h"
#include "support/support.h"

namespace ks::test {
namespace fixed_orbit {

BigReal valueOf(WideReal wide) {
  BigReal value = wide.mantissa;
  mpfr_mul_2si(value.get(), value.get(), wide.exponent, MPFR_RNDN);
  return value;
}

// A nudge in the last 60 bits of c grows until the orbit escapes, and any error grows with it.
TEST(FixedOrbit, KeepsAllTheDigitsThatItIsAskedFor) {
  for (const long bits : {128, 174, 175, 1024, 4600}) {
    for (const bool ship : {false, true}) {
      SCOPED_TRACE(fmt::format("{} bits{}", bits, ship ? ", ship" : ""));
      const BigReal cx = ship ? BigReal(-17, bits) / BigReal(9) : BigReal(0);
      BigReal cy = ship ? BigReal(0) : BigReal(1, 2 * bits);
      BigReal nudge(-1);
      mpfr_mul_2si(nudge.get(), nudge.get(), 60 - bits, MPFR_RNDN);
      cy = cy + nudge;
      ASSERT_TRUE(FixedOrbit::canHold(cx, cy, bits));
      FixedOrbit orbit(cx, cy, bits, ship);
      BigOrbit truth(cx, cy, 2 * bits, ship);
      int steps = 0;
      for (; std::hypot(truth.x().toDouble(), truth.y().toDouble()) < 4 && steps < 4 * bits; ++steps) {
        orbit.step();
        truth.step();
        ASSERT_LT(std::abs((valueOf(orbit.x()) - truth.x()).toDouble()), 1e-13) << steps;
        ASSERT_LT(std::abs((valueOf(orbit.y()) - truth.y()).toDouble()), 1e-13) << steps;
      }
      EXPECT_GT(steps, bits / 4);
      EXPECT_LT(steps, 4 * bits) << "the nudge never showed";
    }
  }
}

TEST(FixedOrbit, ATinyPartKeepsItsLeadingDigits) {
  const BigReal tiny = *BigReal::parse("-3.14159265358979323846e-400");
  FixedOrbit orbit(0.5, tiny, 1500);
  orbit.step();
  EXPECT_EQ(orbit.y().mantissa, tiny.mantissa());
  EXPECT_EQ(orbit.y().exponent, tiny.exponent());
}

TEST(FixedOrbit, LeavesVastAndVeryLongNumbersToMpfr) {
  EXPECT_FALSE(FixedOrbit::canHold(1e30, 0, 128));
  EXPECT_FALSE(FixedOrbit::canHold(0, 1, 10'000));
}

}  // namespace fixed_orbit
}  // namespace ks::test
