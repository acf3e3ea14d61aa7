// The values of the built-in kernel arguments at one moment.
#pragma once

#include <cstdint>
#include <glm/gtc/type_ptr.hpp>
#include <vector>

#include "runtime/clock.h"
#include "runtime/configuration.h"
#include "scene/builtins.h"

namespace ks {

struct FrameTime {
  double time = 0;
  double dt = 0;
  std::uint32_t frame = 0;
  std::uint32_t sample = 0;
  std::uint32_t iteration = 0;
  Pointer pointerBefore;
};

inline FrameTime frameTimeOf(const Clock& clock) {
  return {.time = clock.time,
          .dt = clock.dt,
          .frame = std::max(1U, clock.framesRun) - 1,
          .pointerBefore = clock.pointerBefore};
}

template <typename Glm>
std::vector<double> lanesOf(const Glm& value) {
  const auto* first = glm::value_ptr(value);
  return {first, first + sizeof value / sizeof *first};
}

// One number a lane. Matrices are in columns.
std::vector<double> builtinValue(Builtin builtin, const Configuration& configuration,
                                 const FrameTime& frameTime);

}  // namespace ks
