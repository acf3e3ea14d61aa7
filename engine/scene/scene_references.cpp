#include "scene/scene_references.h"

#include <algorithm>

#include "base/text.h"
#include "scene/builtins.h"

namespace ks {
namespace {

class ReferenceChecker {
 public:
  explicit ReferenceChecker(SceneSpec& spec) : spec_(spec) {}

  void check() {
    for (const BufferSpec& declared : spec_.buffers) {
      for (const Expression& extent : declared.extents) expression(extent, &declared);
      if (!declared.source) continue;
      for (const std::string& argument : declared.source->arguments)
        param(argument, declared.source->location);
    }
    if (!spec_.wheel.empty()) number(spec_.wheel, spec_.viewLocation);
    for (const PassSpec& declared : spec_.passes) pass(declared);
    loops(spec_.steps);
    shows();
    checks();
  }

 private:
  void checks() {
    const CheckSpec& all = spec_.checks;
    for (const CheckCase& run : all.cases) settings(run.settings, run.location);
    settings(all.explained.settings, all.explained.location);
    for (const std::string& name : all.varying) checkedType(name, all.varyingLocation);
    if (all.speed) settings(all.speed->otherwise, all.speed->location);
    for (const BufferCheck& line : all.buffers) {
      settings(line.otherwise, line.location);
      if (line.isMeasured()) continue;
      const ElementType type = checkedType(line.buffer, line.location);
      if (line.expected == line.buffer)
        reject(line.location, "this compares '{}' with itself, which cannot fail", line.buffer);
      if (!line.expected.empty() && checkedType(line.expected, line.location) != type)
        reject(line.location, "'{}' and '{}' hold different types", line.buffer, line.expected);
    }
  }

  ElementType checkedType(const std::string& name, const Location& where) {
    return name == kScreen ? ElementType{Scalar::Float, 4} : buffer(name, where).type;
  }

  void settings(const Settings& given, const Location& where) {
    constexpr std::string_view kView = "view.";
    for (const auto& [name, text] : given) {
      if (name.starts_with(kView))
        View(spec_.view).set(name.substr(kView.size()), text, where);
      else
        param(name, where).parse(text, where);
    }
  }

  void conditions(const std::vector<Condition>& all) {
    for (const Condition& condition : all) {
      if (!condition.isAboutDevice()) param(condition.name, condition.location);
    }
  }

  void pass(const PassSpec& declared) {
    conditions(declared.conditions);
    for (const auto* extents : {&declared.over, &declared.each, &declared.group}) {
      for (const Expression& extent : *extents) expression(extent);
    }
    if (declared.cost) expression(*declared.cost);
    if (declared.rate) expression(declared.rate->amount);
    for (const PassArgument& argument : declared.arguments) {
      if (argument.expression) expression(*argument.expression);
    }
  }

  void loops(const std::vector<Step>& steps) {
    for (const Step& step : steps) {
      if (step.pass) continue;
      expression(step.turns);
      if (!step.whileBuffer.empty() && !buffer(step.whileBuffer, step.location).type.isUnmeasured())
        buffer(step.whileBuffer, step.location, "'while='",
               {"int", "uint", "char", "uchar", "short", "ushort", "long", "ulong"});
      loops(step.body);
    }
  }

  void shows() {
    const ScreenSpec& screen = spec_.screen;
    number(screen.exposure, screen.location);
    number(screen.bloom, screen.location);
    for (const Expression& extent : screen.size) pictureExtent(extent);
    for (const PlotSpec& plot : spec_.plots) buffer(plot.buffer, plot.location, "a plot", {"float"});
    for (const DrawSpec& declared : spec_.draws) draw(declared);
    if (!spec_.points) return;
    const PointsSpec& points = *spec_.points;
    buffer(points.positions, points.location, "'show points'", {"float2", "float4"});
    number(points.brightness, points.location);
    if (!points.colors.empty()) color(points.colors, points.location);
  }

  void color(const std::string& name, const Location& where) {
    if (const ParamSpec* found = findNamed(spec_.params, name); found && found->type == ParamType::Color)
      spec_.mentioned.push_back(name);
    else if (found ||
             (!findNamed(spec_.buffers, name) && suggestNearest(name, namesOf(spec_.buffers)).empty()))
      reject(where, "'{}' is no buffer and no color parameter{}; a colour itself is written as #ff8000",
             excerpt(name), found ? "" : suggestNearest(name, namesOf(spec_.params)));
    else
      buffer(name, where, "'color='", {"uchar4", "float4"});
  }

  void draw(const DrawSpec& declared) {
    const Location& where = declared.location;
    conditions(declared.conditions);
    for (const auto& [attribute, source] : declared.attributes) {
      if (!source.constant.empty()) continue;
      const bool isLength = attribute == "size" || attribute == "width";
      if (attribute == "color")
        color(source.name, where);
      else if (isLength && findNamed(spec_.params, source.name))
        number(source.name, where);
      else if (isLength)
        buffer(source.name, where, fmt::format("'{}='", attribute), {"float"});
      else
        buffer(source.name, where, fmt::format("'{}'", declared.verb()), {"float2", "float4"});
    }
    const std::string lanes = declared.kind == DrawKind::Mesh ? "4" : "2";
    if (!declared.indices.empty())
      buffer(declared.indices, where, "'indices='", {"uint", "int", "uint" + lanes, "int" + lanes});
    if (findNamed(spec_.params, declared.count) || parseNumber(declared.count))
      reject(where, "'count=' takes a buffer of uint or int, in which a kernel leaves the number");
    if (!declared.count.empty()) buffer(declared.count, where, "'count='", {"uint", "int"});
  }

  // The picture's size is settled before any buffer is allocated, so it can use only what a source gives.
  void pictureExtent(const Expression& extent) {
    for (const Expression::Name& used : extent.names()) {
      const BufferSpec* measured = findNamed(spec_.buffers, used.name);
      if (measured ? !measured->extents.empty() : !findNamed(spec_.params, used.name)) {
        reject(extent.location(), "'size=' can use only parameters and buffers declared with [], not '{}'",
               used.name);
      }
    }
    expression(extent);
  }

  // `sized` is the buffer whose size this is, if any: it may measure only the buffers above it.
  void expression(const Expression& checked, const BufferSpec* sized = nullptr) {
    const Location& where = checked.location();
    for (const auto& [name, part] : checked.names()) {
      const ParamSpec* list = findNamed(spec_.params, name);
      if (part == Expression::Name::Part::Value) {
        if (name == "width" || name == "height" || (name == "iteration" && !sized)) continue;
        if (!param(name, where).isWhole())
          reject(where, "'{}' is not a whole number, so it cannot be part of a size", name);
      } else if (part == Expression::Name::Part::Length && list && list->type == ParamType::Points) {
        spec_.mentioned.push_back(name);
      } else if (const BufferSpec* measured = &buffer(name, where); sized && measured >= sized) {
        reject(where, "'{}' must be declared before the buffer that takes its size", name);
      }
    }
  }

  void number(const NumberOrParameter& checked, const Location& where) {
    if (!checked.parameter.empty()) number(checked.parameter, where);
  }

  void number(const std::string& name, const Location& where) {
    const ParamType type = param(name, where).type;
    if (type != ParamType::Float && type != ParamType::Int)
      reject(where, "'{}' must be a float or an int to be used here", name);
  }

  const ParamSpec& param(const std::string& name, const Location& where) {
    return require(spec_.params, "parameter", name, where);
  }

  const BufferSpec& buffer(const std::string& name, const Location& where) {
    return require(spec_.buffers, "buffer", name, where);
  }

  void buffer(const std::string& name, const Location& where, std::string_view user,
              const std::vector<std::string>& types) {
    const std::string type = buffer(name, where).type.name();
    if (std::ranges::count(types, type) == 0)
      reject(where, "{} needs a buffer of {}, but '{}' holds {}", user, join(types, " or "), name, type);
  }

  template <typename Spec>
  const Spec& require(const std::vector<Spec>& specs, std::string_view kind, const std::string& name,
                      const Location& where) {
    const Spec* found = findNamed(specs, name);
    if (!found)
      reject(where, "there is no {} '{}'{}", kind, excerpt(name), suggestNearest(name, namesOf(specs)));
    spec_.mentioned.push_back(name);
    return *found;
  }

  SceneSpec& spec_;
};

}  // namespace

void checkReferences(SceneSpec& spec) {
  ReferenceChecker(spec).check();
}

}  // namespace ks
