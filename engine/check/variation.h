// Between which runs of a scene a buffer may differ.
#pragma once

#include <algorithm>

#include "scene/check_spec.h"

namespace ks {

enum class Variation { None, ByDevice, ByRun };

// One that is said to vary, and yet has a line that asks for baselines, must repeat on any one device.
inline Variation variationOf(const CheckSpec& checks, const std::string& buffer) {
  if (std::ranges::count(checks.varying, buffer) == 0) return Variation::None;
  const bool hasBaseline = std::ranges::any_of(checks.buffers, [&](const BufferCheck& line) {
    return line.kind == BufferCheck::Kind::Repeats && line.buffer == buffer;
  });
  return hasBaseline ? Variation::ByDevice : Variation::ByRun;
}

}  // namespace ks
