#include "runtime/configuration.h"

#include <algorithm>
#include <climits>

#include "scene/builtins.h"

namespace ks {

bool DeviceTraits::suits(const Condition& condition) const {
  if (!condition.isAboutDevice()) return true;
  bool holds = hasFp64;
  if (condition.name == "cpu") holds = usesCpuKernels;
  if (condition.name == "gpu") holds = !usesCpuKernels;
  if (condition.name == "nvidia") holds = isNvidia;
  return holds != condition.negated;
}

Value Configuration::defaultOf(const ParamSpec& param) const {
  const std::optional<int> level = controls.fit.level;
  if (!param.fits || !level) return param.defaultFor(device.takesCpuDefaults || controls.modestDefaults);
  return param.valueBetween(static_cast<double>(*level) /
                            (*level < 0 ? -Fit::kLowestLevel : Fit::kHighestLevel));
}

Settings Configuration::fittedSettings() const {
  Settings fitted;
  for (const ParamSpec& param : spec().params) {
    if (controls.fit.level && param.fits && isAtDefault(param))
      fitted[param.name] = param.format(defaultOf(param));
  }
  return fitted;
}

Macros Configuration::macros() const {
  Macros all = spec().defines;
  for (const ParamSpec& param : spec().params) {
    if (!param.isMacro) continue;
    const Value& value = parameters.at(param.name);
    all[param.name] = param.isWhole()  ? fmt::format("{}", value.integer())
                      : param.isDouble ? fmt::format("{:.17e}", value.number())
                                       : fmt::format("{:.9e}f", value.number());
  }
  return all;
}

bool Configuration::holds(const std::vector<Condition>& conditions) const {
  return std::ranges::all_of(conditions, [&](const Condition& condition) {
    return condition.isAboutDevice() ? device.suits(condition)
                                     : parameters.at(condition.name).isOn() != condition.negated;
  });
}

bool Configuration::showsGeometry() const {
  return std::ranges::any_of(spec().draws, [&](const DrawSpec& draw) { return shows(draw); });
}

std::set<std::string> Configuration::vertexBuffers() const {
  std::set<std::string> names;
  if (drawsPoints) names = {spec().points->positions, spec().points->colors};
  for (const DrawSpec& draw : spec().draws) {
    if (!shows(draw)) continue;
    for (const auto& entry : draw.attributes) names.insert(entry.second.name);
  }
  std::erase_if(names, [&](const std::string& name) { return !layouts.contains(name); });
  return names;
}

std::set<std::string> Configuration::stateBuffers() const {
  std::set<std::string> names;
  for (const BufferSpec& buffer : spec().buffers) {
    if (!buffer.scratch) names.insert(buffer.name);
  }
  return names;
}

std::int64_t Configuration::evaluate(const Expression& expression, std::int64_t iteration) const {
  using Part = Expression::Name::Part;
  return expression.evaluate([&](const Expression::Name& used) -> std::int64_t {
    if (used.isAboutDevice()) return used.part == Part::Cores ? device.cores : device.lanes;
    if (const auto parameter = parameters.find(used.name); parameter != parameters.end()) {
      return used.part == Part::Length ? std::ssize(parameter->second.numbers) / 2
                                       : parameter->second.integer();
    }
    if (used.part == Part::Value) {
      return used.name == "width" ? tile.size.width : used.name == "height" ? tile.size.height : iteration;
    }
    const Shape& shape = layouts.at(used.name).shape;
    if (used.part == Part::Length) return elementCount(shape);
    return used.part == Part::Width ? shape[0] : shape.size() > 1 ? shape[1] : 1;
  });
}

Shape Configuration::evaluate(const std::vector<Expression>& extents, std::int64_t iteration) const {
  Shape shape;
  for (const Expression& extent : extents) {
    shape.push_back(evaluate(extent, iteration));
    if (shape.back() < 0)
      reject(extent.location(), "this size comes to {}; it cannot be negative", shape.back());
  }
  return shape;
}

void Configuration::layOut() {
  layouts.clear();
  for (const BufferSpec& buffer : spec().buffers) {
    if (!buffer.extents.empty()) continue;
    const auto given = contents.find(buffer.name);
    layouts[buffer.name] = {buffer.typeAmong(types),
                            given == contents.end() ? Shape{0, 0} : given->second->shape, buffer.pingpong};
  }

  canvas = controls.drawnSize();
  if (const Shape own = evaluate(spec().screen.size);
      !own.empty() && elementCount(own) > 0 && !controls.sizeOverridesScene) {
    canvas = {static_cast<int>(std::min<std::int64_t>(own[0], INT_MAX)),
              static_cast<int>(std::min<std::int64_t>(own[1], INT_MAX))};
  }
  tile = controls.tile.value_or(Tile{.size = canvas});
  layouts[kScreen] = {{Scalar::Float, 4}, {tile.size.width, tile.size.height}};

  for (const BufferSpec& buffer : spec().buffers) {
    if (!buffer.extents.empty())
      layouts[buffer.name] = {buffer.typeAmong(types), evaluate(buffer.extents), buffer.pingpong};
  }
}

}  // namespace ks
