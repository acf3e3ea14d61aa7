#include "runtime/pass_binder.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "opencl/kernel_style.h"
#include "runtime/device_fit.h"

namespace ks {
namespace {

using TypeNames = std::vector<std::string>;

TypeNames typesForParameter(ParamType type) {
  switch (type) {
    case ParamType::Float:
      return {"float"};
    case ParamType::Float2:
      return {"float2"};
    case ParamType::Float3:
      return {"float3"};
    case ParamType::Color:
      return {"float3", "float4"};
    case ParamType::Points:
      return {"float2*", "int2*"};
    default:
      return {"int", "uint"};
  }
}

ElementType valueType(std::string name) {
  if (name.ends_with('*')) name.pop_back();
  return ElementType::parse(name == "float3" ? "float4" : name).value_or(ElementType{Scalar::Double});
}

class PassBinder {
 public:
  PassBinder(const PassSpec& pass, const Scene& scene) : pass_(pass), scene_(scene), spec_(scene.spec) {}

  // The arguments of a std pass have no type here: "*" is any buffer and "" any number.
  std::vector<Binding> bindAll(const std::vector<KernelArgument>& arguments) const {
    for (const PassArgument& given : pass_.arguments) {
      if (findNamed(arguments, given.name)) continue;
      reject(given.location, "'{}' has no argument '{}'{}", pass_.kernel, given.name,
             suggestOrList(given.name, namesOf(arguments)));
    }
    std::vector<Binding> bindings;
    bindings.reserve(arguments.size());
    for (const KernelArgument& argument : arguments) bindings.push_back(bind(argument));
    return bindings;
  }

 private:
  using From = Binding::From;

  Binding bind(const KernelArgument& argument) const {
    if (argument.isLocal) {
      reject(placeOf(argument),
             "'{0}' is a local pointer, which nothing can supply; declare 'local float {0}[SIZE];' inside "
             "the kernel",
             argument.name);
    }
    Binding binding{.argument = argument.name, .type = valueType(argument.type)};
    const PassArgument* given = findNamed(pass_.arguments, argument.name);
    const TypeNames accepted = given && given->alias.empty()
                                   ? bindNumber(*given, binding)
                                   : bindName(given ? given->alias : argument.name, argument, binding);
    const bool matches = argument.type == "*" ? binding.isBuffer()
                         : argument.type.empty()
                             ? accepted[0] == "int" || accepted[0] == "uint" || accepted[0] == "float"
                             : std::ranges::count(accepted, argument.type) > 0;
    if (!matches && pass_.isStandard())
      reject(placeOf(argument), "'{}' of {} must be a {}", argument.name, pass_.kernel,
             argument.isMemory() ? "buffer" : "number");
    if (!matches) {
      reject(placeOf(argument), "kernel '{}' takes '{}' as {}, but it is {}", pass_.kernel, argument.name,
             argument.type, accepted[0]);
    }
    binding.writes = binding.isBuffer() && argument.writable;
    return binding;
  }

  static TypeNames bindNumber(const PassArgument& given, Binding& binding) {
    binding.from = given.expression ? From::Expression : From::Constant;
    binding.expression = given.expression.value_or(Expression());
    binding.constant = given.constant.value_or(0);
    if (binding.constant != std::floor(binding.constant)) return {"float", "double"};
    return {"int", "uint", "long", "ulong", "float", "double"};
  }

  TypeNames bindName(const std::string& name, const KernelArgument& argument, Binding& binding) const {
    binding.name = name;
    if (name == kScreen) {
      binding.from = From::Buffer;
      return {"float4*"};
    }
    if (const BufferSpec* buffer = spec_.findBuffer(name)) {
      binding.from = buffer->name == name ? From::Buffer : From::NextBuffer;
      binding.name = buffer->name;
      return {buffer->type.image ? "image2d_t" : buffer->type.name() + "*"};
    }
    if (const ParamSpec* param = findNamed(spec_.params, name)) {
      if (param->holdsText())
        reject(placeOf(argument), "'{}' {}, which a kernel cannot take; fill a buffer from it with 'from='",
               name, param->type == ParamType::File ? "names a file" : "is text");
      binding.from = param->type == ParamType::Points ? From::PointList : From::Parameter;
      return typesForParameter(param->type);
    }
    if (const BuiltinSpec* builtin = findNamed(kBuiltins, name)) {
      binding.from = From::Builtin;
      binding.builtin = builtin->id;
      return {std::string(builtin->type)};
    }
    if (pass_.isStandard() && name == argument.name && !findNamed(pass_.arguments, name))
      reject(pass_.location, "{} needs '{}='", pass_.kernel, name);
    reject(placeOf(argument), "kernel '{}' takes '{}', which nothing declares{}", pass_.kernel, name,
           suggestNearest(name, bindableNames()));
  }

  std::vector<std::string> bindableNames() const {
    std::vector<std::string> names = namesOf(spec_.params);
    for (const BufferSpec& buffer : spec_.buffers) {
      names.push_back(buffer.name);
      if (buffer.pingpong) names.push_back(buffer.name + "_next");
    }
    for (const BuiltinSpec& builtin : kBuiltins) names.emplace_back(builtin.name);
    names.emplace_back(kScreen);
    return names;
  }

  Location placeOf(const KernelArgument& argument) const {
    if (const PassArgument* given = findNamed(pass_.arguments, argument.name)) return given->location;
    return pass_.isStandard() ? pass_.location : scene_.source.locate(pass_.kernel, argument.name);
  }

  const PassSpec& pass_;
  const Scene& scene_;
  const SceneSpec& spec_;
};

void bindStandard(BoundPass& bound, const Scene& scene) {
  const PassSpec& pass = bound.spec;
  const std::vector<StdPassKind> kinds = allStdPasses();
  const StdPassKind* kind = findNamed(kinds, pass.kernel);
  if (!kind)
    reject(pass.location, "there is no pass '{}'{}", excerpt(pass.kernel),
           suggestOrList(pass.kernel, namesOf(kinds)));
  std::vector<KernelArgument> arguments;
  for (const StdSlot& slot : kind->slots) {
    if (slot.optional && !findNamed(pass.arguments, slot.name)) continue;
    arguments.push_back(
        {slot.name, slot.kind == StdSlot::Kind::Number ? "" : "*", slot.kind == StdSlot::Kind::Writes});
  }
  bound.bindings = PassBinder(pass, scene).bindAll(arguments);
  bound.standard = kind->run;
}

}  // namespace

BoundPass bindPass(const PassSpec& pass, const Scene& scene, const Program& program, const Device& device) {
  BoundPass bound{.spec = pass};
  bound.suitsDevice = std::ranges::all_of(
      pass.conditions, [&](const Condition& condition) { return traitsOf(device).suits(condition); });
  if (!bound.suitsDevice) return bound;
  if (pass.isStandard()) {
    bindStandard(bound, scene);
    return bound;
  }
  const KernelSignature* signature = findNamed(program.signatures(), pass.kernel);
  if (!signature)
    reject(pass.location, "there is no kernel '{}'{}", pass.kernel,
           suggestOrList(pass.kernel, namesOf(program.signatures())));
  bound.bindings = PassBinder(pass, scene).bindAll(signature->arguments);
  bound.kernel = program.kernel(pass.kernel);
  return bound;
}

}  // namespace ks
