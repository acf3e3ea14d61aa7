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
  for (const std::string& end : {sweep.from_, sweep.to_}) {
    Controls(controls).set(name, end);
    if (movesInSteps(controls.scene->spec, name) || !BigReal::parse(split(end, ',')[0]))
      reject({}, "'{}' cannot be swept: only plain numbers can", name);
  }
  return sweep;
}

void Sweep::apply(Controls& controls, double progress) const {
  controls.set(name_, valueBetween(controls.scene->spec, name_, from_, to_, progress));
}

bool movesInSteps(const SceneSpec& spec, const std::string& name) {
  const ParamSpec* param = findNamed(spec.params, name);
  return name == "view.flip" || (param && (param->type == ParamType::Bool ||
                                           param->type == ParamType::Points || !param->choices.empty()));
}

std::string valueBetween(const SceneSpec& spec, const std::string& name, const std::string& from,
                         const std::string& to, double progress) {
  if (progress <= 0 || progress >= 1) return progress <= 0 ? from : to;
  const ParamSpec* param = findNamed(spec.params, name);
  const auto lanesOf = [&](const std::string& text) {
    // A colour may be written as #ff8000, and a pair with spaces or brackets.
    const bool isVector = param && param->type != ParamType::Int && param->type != ParamType::Float;
    const std::string plain = isVector ? param->format(param->parse(text)) : text;
    std::vector<BigReal> lanes;
    for (const std::string_view lane : split(plain, ',')) {
      const std::optional<BigReal> number = BigReal::parse(lane);
      if (!number) reject({}, "'{}' moves only between plain numbers, not '{}'", name, excerpt(text));
      lanes.push_back(*number);
    }
    return lanes;
  };
  const std::vector<BigReal> starts = lanesOf(from);
  const std::vector<BigReal> ends = lanesOf(to);
  std::vector<std::string> lanes;
  for (std::size_t i = 0; i < starts.size(); ++i) {
    const BigReal& start = starts[i];
    BigReal now = start + (ends.at(i) - start) * BigReal(progress);
    if (name == "view.height" || (param && param->logarithmic)) {
      now = ends[i] / start;
      mpfr_pow(now.get(), now.get(), BigReal(progress).get(), MPFR_RNDN);
      now = now * start;
    }
    lanes.push_back(param && param->isWhole() ? std::to_string(std::llround(now.toDouble())) : now.text());
  }
  return join(lanes, ",");
}

}  // namespace ks
