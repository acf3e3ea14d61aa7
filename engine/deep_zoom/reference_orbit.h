// The orbit of one point, followed in arbitrary precision and kept as doubles, for pixels to be perturbed
// against.
#pragma once

#include <functional>
#include <vector>

#include "base/task.h"
#include "deep_zoom/fractal.h"

namespace ks {

class ReferenceOrbit {
 public:
  // Longer orbits are cut here; a pixel that reaches the end is rebased, and loses some accuracy.
  static constexpr std::int64_t kMostSteps = 1 << 23;

  // Follows the centre of the view. Throws Cancelled once `stop` says so.
  ReferenceOrbit(const Fractal& fractal, const View& view, Size canvas, std::int64_t iterations,
                 const std::stop_token& stop = {});

  // Whether it is near, precise and long enough for this picture too.
  bool serves(const Fractal& fractal, const View& view, Size canvas, std::int64_t iterations) const;
  // From the reference to the centre of the view, in `unit`s.
  glm::dvec2 offsetTo(const View& view, const BigReal& unit) const;

  // If the reference is the nucleus of a minibrot no smaller than about `pixel`, its period; otherwise 0.
  std::int64_t periodInSight(const BigReal& pixel) const;

  const Fractal& fractal() const { return fractal_; }
  // Each part of a point is worth points()[i] * 2^powers()[i]. The power is 0 unless the part is vanishingly
  // small.
  const std::vector<glm::dvec2>& points() const { return points_; }
  const std::vector<glm::ivec2>& powers() const { return powers_; }
  // The last point of the orbit of 0. For a Julia set, the orbit of the view's centre follows it.
  std::size_t firstEnd() const { return firstEnd_; }

 private:
  // With a FixedOrbit or a BigOrbit.
  template <typename Orbit>
  void follow(Orbit orbit, const std::stop_token& stop);
  template <typename Orbit>
  void record(Orbit& orbit, const std::stop_token& stop);

  Fractal fractal_;
  BigReal x_;
  BigReal y_;
  long bits_;
  std::int64_t steps_;
  bool complete_ = true;  // more iterations would not make it longer
  std::optional<double> log2MinibrotSize_;
  std::vector<glm::dvec2> points_;
  std::vector<glm::ivec2> powers_;
  std::size_t firstEnd_ = 0;
};

}  // namespace ks
