// Which escape-time fractal is meant, and its iteration in arbitrary precision.
#pragma once

#include <kernelscope/view.h>

#include <glm/vec2.hpp>
#include <optional>

#include "scene/parameters.h"

namespace ks {

inline constexpr std::int64_t kMostIterations = 100'000'000;

struct Fractal {
  bool burningShip = false;
  std::optional<glm::dvec2> juliaPoint;

  // From the parameters `formula`, `julia` and `julia_point`, any of which may be absent.
  static Fractal of(const Parameters& parameters);

  bool operator==(const Fractal&) const = default;
};

// The iteration limit that suits a view's depth. It rises in steps, so that a zoom seldom needs a new orbit.
std::int64_t iterationsForDepth(const View& view);

// The precision in which an orbit can stand for points `spacing` apart.
long bitsToResolve(const BigReal& spacing);

// z -> z^2 + c, from z = 0 unless it is set.
class BigOrbit {
 public:
  BigOrbit(const BigReal& cx, const BigReal& cy, long bits, bool burningShip = false);

  void startAt(const BigReal& x, const BigReal& y);
  // For the steps to come. c keeps all its digits.
  void setBits(long bits);
  void step();
  const BigReal& x() const { return x_; }
  const BigReal& y() const { return y_; }

 private:
  BigReal cx_, cy_, x_, y_, sum_, difference_, product_;
  bool burningShip_;
};

}  // namespace ks
