#include "batch/sweep.h"

#include <cmath>

#include "base/text.h"
#include "scene/scene.h"

namespace ks {

std::optional<Sweep> Sweep::parse(const Controls& controls, const std::string& name,
                                  const std::string& text) {
  const ParamSpec* param = findNamed(controls.scene->spec.params, name);
  const std::size_t dots = text.find("..");
  if (dots == std::string::npos || (param && param->holdsText())) return std::nullopt;
  Sweep sweep;
  sweep.name_ = name;
  sweep.from_ = text.substr(0, dots);
  sweep.to_ = text.substr(dots + 2);
  sweep.geometric_ = name == "view.height" || (param && param->logarithmic);
  sweep.whole_ = param && param->isWhole();
  for (const std::string& end : {sweep.from_, sweep.to_}) {
    Controls(controls).set(name, end);
    const bool steps =
        name == "view.flip" || (param && (param->type == ParamType::Bool ||
                                          param->type == ParamType::Points || !param->choices.empty()));
    if (steps || !BigReal::parse(split(end, ',')[0]))
      reject({}, "'{}' cannot be swept: only plain numbers can", name);
  }
  return sweep;
}

void Sweep::apply(Controls& controls, double progress) const {
  if (progress <= 0 || progress >= 1) return controls.set(name_, progress <= 0 ? from_ : to_);
  const auto starts = split(from_, ',');
  const auto ends = split(to_, ',');
  std::vector<std::string> lanes;
  for (std::size_t i = 0; i < starts.size(); ++i) {
    const BigReal start = BigReal::parse(starts[i]).value();
    const BigReal end = BigReal::parse(ends[i]).value();
    BigReal now = start + (end - start) * BigReal(progress);
    if (geometric_) {
      now = end / start;
      mpfr_pow(now.get(), now.get(), BigReal(progress).get(), MPFR_RNDN);
      now = now * start;
    }
    lanes.push_back(whole_ ? std::to_string(std::llround(now.toDouble())) : now.text());
  }
  controls.set(name_, join(lanes, ","));
}

}  // namespace ks
