// One term of an `if=`.
#pragma once

#include <kernelscope/diagnostic.h>

#include <string>

namespace ks {

// A parameter, or a kind of device: "cpu", "gpu", "nvidia" or "fp64".
struct Condition {
  std::string name;
  Location location;
  bool negated = false;

  bool isAboutDevice() const { return name == "cpu" || name == "gpu" || name == "nvidia" || name == "fp64"; }
};

}  // namespace ks
