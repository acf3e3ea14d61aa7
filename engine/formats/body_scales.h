// How large, heavy and quick a system of bodies is, so that one in metres and kilograms can be summed in
// floats, drawn, and stepped as well as one in N-body units.
#pragma once

#include <optional>

#include "formats/bodies.h"

namespace ks {

struct BodyScales {
  // Powers of two, so that dividing by them loses nothing.
  double length = 1;
  double mass = 1;
  double acceleration = 1;  // G mass / length^2
  // What suits the system, unless it is in N-body units: those have the scene's defaults.
  std::optional<double> timestep;
  std::optional<double> softening;
};

BodyScales scalesOf(const BodySystem& system);

}  // namespace ks
