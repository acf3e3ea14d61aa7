// A setting that moves from one value to another across a film, as in `--set pull=0..4`.
#pragma once

#include <kernelscope/controls.h>

#include <optional>
#include <string>

namespace ks {

class Sweep {
 public:
  // Nothing if `text` is no sweep. Refuses ends that the scene would not take.
  static std::optional<Sweep> parse(const Controls& controls, const std::string& name,
                                    const std::string& text);

  // `progress` runs from 0 to 1. Heights and `log` parameters move by equal factors, the rest by equal steps.
  void apply(Controls& controls, double progress) const;

  const std::string& name() const { return name_; }
  std::string text() const { return from_ + ".." + to_; }

 private:
  std::string name_;
  std::string from_;
  std::string to_;
  bool geometric_ = false;
  bool whole_ = false;
};

}  // namespace ks
