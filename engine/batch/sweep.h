// A setting that moves from one value to another across a film, as in `--set pull=0..4`.
#pragma once

#include <kernelscope/controls.h>

#include <optional>
#include <string>

#include "scene/scene_spec.h"

namespace ks {

// Whether a parameter or "view.KEY" has no values between its values, as a switch has none.
bool movesInSteps(const SceneSpec& spec, const std::string& name);
// Of one that does have them. `progress` runs from 0 to 1. Heights and `log` parameters move by equal
// factors, the rest by equal steps.
std::string valueBetween(const SceneSpec& spec, const std::string& name, const std::string& from,
                         const std::string& to, double progress);

class Sweep {
 public:
  // Nothing if `text` is no sweep. Refuses ends that the scene would not take.
  static std::optional<Sweep> parse(const Controls& controls, const std::string& name,
                                    const std::string& text);

  void apply(Controls& controls, double progress) const;

  const std::string& name() const { return name_; }
  std::string text() const { return from_ + ".." + to_; }

 private:
  std::string name_;
  std::string from_;
  std::string to_;
};

}  // namespace ks
