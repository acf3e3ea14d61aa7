#include "runtime/pass_binder.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "opencl/kernel_style.h"
#include "opencl/type_probe.h"
#include "runtime/device_fit.h"
#include "scene/suggestions.h"

namespace ks {
namespace {

// What a name or a number has to offer.
struct Supply {
  std::string type;  // for messages
  int lanes = 0;     // of a value
  bool isWhole = false;
  bool isColor = false;                 // it has a fourth lane for those that want one
  std::optional<ElementType> elements;  // of memory

  // Whole numbers go into any type that can hold them, but a fraction is never cut off.
  bool convertsTo(const ElementType& wanted) const {
    return !wanted.isStruct() && (lanes == wanted.lanes || (isColor && wanted.lanes == 4)) &&
           (isWhole || wanted.isFloating());
  }
};

Supply supplyOf(const ParamSpec& param) {
  switch (param.type) {
    case ParamType::Float:
      return {"float", 1};
    case ParamType::Float2:
      return {"float2", 2};
    case ParamType::Float3:
    case ParamType::Color:
      return {"float3", 3, false, param.type == ParamType::Color};
    case ParamType::Points:
      return {"float2*"};
    default:
      return {"int", 1, true};
  }
}

// A struct of nothing but floats, with no gaps, is as good as a vector of them.
bool haveSameLayout(const ElementType& a, const ElementType& b) {
  if (a.isStruct() && b.isStruct()) return a.isStoredLike(b);
  if (a.bytes() != b.bytes() || a.lanes != b.lanes) return false;
  for (int lane = 0; lane < a.lanes; ++lane) {
    if (a.lane(lane).scalar != b.lane(lane).scalar) return false;
  }
  return true;
}

cl::Sampler makeSampler(const cl::Context& context, const SamplerSpec& spec) {
  constexpr std::array<cl_addressing_mode, 5> kModes{CL_ADDRESS_CLAMP_TO_EDGE, CL_ADDRESS_CLAMP,
                                                     CL_ADDRESS_REPEAT, CL_ADDRESS_MIRRORED_REPEAT,
                                                     CL_ADDRESS_NONE};
  return {context, spec.isNormalized, kModes.at(static_cast<std::size_t>(spec.address)),
          static_cast<cl_filter_mode>(spec.isLinear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST)};
}

class PassBinder {
 public:
  PassBinder(const PassSpec& pass, const Scene& scene, const OwnTypes& types, const ComputeContext& compute)
      : pass_(pass), scene_(scene), spec_(scene.spec), types_(types), compute_(compute) {}

  // The arguments of a std pass have no type here: "*" is any buffer and "" any number.
  std::vector<Binding> bindAll(const std::vector<KernelArgument>& arguments) {
    for (const PassArgument& given : pass_.arguments) {
      const std::string whole = given.name.substr(0, given.name.find_first_of(".["));
      if (!findNamed(arguments, whole)) rejectUnknown(given, namesOf(arguments));
    }
    cl_uint index = 0;
    for (const KernelArgument& argument : arguments)
      bind(argument, {.argument = argument.name, .index = index++});
    for (const PassArgument& given : pass_.arguments) {
      if (std::ranges::count(bindings_, given.name, &Binding::argument) > 0) continue;
      std::vector<std::string> parts;
      for (const Binding& binding : bindings_) parts.push_back(binding.argument);
      rejectUnknown(given, parts);
    }
    return std::move(bindings_);
  }

 private:
  using From = Binding::From;
  using As = Binding::As;

  [[noreturn]] void rejectUnknown(const PassArgument& given, const std::vector<std::string>& known) const {
    reject(given.location, "'{}' has no argument '{}'{}", pass_.kernel, given.name,
           suggestOrList(given.name, known));
  }

  void bind(const KernelArgument& argument, Binding binding) {
    if (pass_.isStandard())
      bindSlot(argument, binding);
    else if (argument.type == "sampler_t")
      bindSampler(binding);
    else if (argument.space == KernelArgument::Space::Local)
      bindLocal(argument, binding);
    else if (argument.isPointer() || argument.isImage())
      bindMemory(argument, binding);
    else
      return bindValue(argument, binding);
    binding.writes = binding.isBuffer() && argument.writable;
    bindings_.push_back(std::move(binding));
  }

  void bindSlot(const KernelArgument& slot, Binding& binding) const {
    const Supply supply = find(binding, slot.name);
    if (slot.isPointer() ? !supply.elements : supply.lanes != 1)
      reject(placeOf(binding), "'{}' of {} must be a {}", slot.name, pass_.kernel,
             slot.isPointer() ? "buffer" : "number");
    if (supply.elements && !supply.elements->isPlain())
      reject(placeOf(binding), "{} cannot do arithmetic on {}", pass_.kernel, supply.elements->name());
  }

  // With no declaration it takes the nearest pixel, by whole coordinates.
  void bindSampler(Binding& binding) const {
    const PassArgument* given = findNamed(pass_.arguments, binding.argument);
    const SamplerSpec* declared = findNamed(spec_.samplers, given ? given->alias : binding.argument);
    if (given && !declared)
      reject(given->location, "kernel '{}' takes '{}' as a sampler; declare one with '//@ sampler NAME'",
             pass_.kernel, binding.argument);
    binding.from = From::Sampler;
    binding.sampler = makeSampler(compute_.context(), declared ? *declared : SamplerSpec());
  }

  void bindLocal(const KernelArgument& argument, Binding& binding) const {
    const bool isSaid = findNamed(pass_.arguments, argument.name) || findNamed(spec_.params, argument.name);
    if (!isSaid || !find(binding, argument.name).convertsTo({Scalar::Int})) {
      reject(
          placeOf(binding),
          "'{0}' is a local pointer; say how many elements it has, as in '//@ run {1}({0}=64) group=64'{2}",
          argument.name, pass_.kernel, offerOfDeclarations(scene_));
    }
    binding.as = As::LocalLength;
    binding.type = asStored(typeOf(argument, binding));
  }

  void bindMemory(const KernelArgument& argument, Binding& binding) const {
    const Supply supply = find(binding, argument.name);
    binding.as = argument.space == KernelArgument::Space::Constant ? As::ConstantMemory : As::Memory;
    bool matches = supply.elements && supply.elements->image == argument.isImage();
    if (argument.isImage()) {
      if (argument.type != "image2d_t" && argument.type != "image3d_t") rejectType(argument, binding);
      binding.dimensions = argument.type == "image3d_t" ? 3 : 2;
    } else {
      binding.type = asStored(typeOf(argument, binding));
      matches = binding.from == From::PointList
                    ? binding.type.isPlain() && binding.type.lanes == 2
                    : matches && (argument.type == "void*" || haveSameLayout(*supply.elements, binding.type));
    }
    if (!matches) rejectSupply(binding, argument.type, supply);
  }

  void bindValue(const KernelArgument& argument, Binding binding) {
    const ElementType type = typeOf(argument, binding);
    binding.argumentBytes = asStored(type).bytes();
    if (!type.isStruct()) return bindNumbers(binding, argument.name, type, argument.type);

    // A struct is the first element of a buffer, or else each field is bound like an argument.
    if (findNamed(pass_.arguments, argument.name) || spec_.findBuffer(argument.name)) {
      const Supply supply = find(binding, argument.name);
      if (!supply.elements || supply.elements->image || !haveSameLayout(*supply.elements, type))
        rejectSupply(binding, argument.type, supply);
      return bindings_.push_back(binding);
    }
    for (const StructField& field : type.fields) {
      binding.argument = fmt::format("{}.{}", argument.name, field.name);
      binding.offset = field.offset;
      const ElementType numbers{field.scalar, static_cast<int>(elementCount(field.shape))};
      // A field that happens to be called `dt` or `origin` is not the built-in.
      bindNumbers(binding, findNamed(spec_.params, field.name) ? field.name : binding.argument, numbers,
                  numbers.name());
    }
  }

  // Whole, or a lane at a time if the line lists them.
  void bindNumbers(Binding binding, const std::string& name, const ElementType& type,
                   const std::string& typeName) {
    const std::string whole = binding.argument;
    const bool isListed = findNamed(pass_.arguments, whole + "[0]") != nullptr;
    binding.type = isListed ? ElementType{type.scalar} : type;
    for (int lane = 0; lane < (isListed ? type.lanes : 1); ++lane, binding.offset += type.scalarBytes()) {
      if (isListed) binding.argument = fmt::format("{}[{}]", whole, lane);
      if (isListed && !findNamed(pass_.arguments, binding.argument))
        reject(pass_.location, "'{}' has {} lanes, but this gives it {}", whole, type.lanes, lane);
      Binding part = binding;
      const Supply supply = find(part, name);
      if (!supply.convertsTo(binding.type)) rejectSupply(part, typeName, supply);
      part.widensFloats = type.scalar == Scalar::Double && part.from == From::Parameter && !supply.isWhole &&
                          !findNamed(spec_.params, part.name)->isDouble;
      bindings_.push_back(std::move(part));
    }
  }

  ElementType typeOf(const KernelArgument& argument, const Binding& binding) const {
    if (const auto builtin = builtinType(argument.baseType())) return *builtin;
    if (!types_.contains(argument.baseType())) rejectType(argument, binding);
    return types_.at(argument.baseType());
  }

  [[noreturn]] void rejectType(const KernelArgument& argument, const Binding& binding) const {
    reject(placeOf(binding), "kernel '{}' takes '{}' as {}, which a scene cannot supply", pass_.kernel,
           argument.name, argument.type);
  }

  [[noreturn]] void rejectSupply(const Binding& binding, const std::string& wanted,
                                 const Supply& supply) const {
    reject(placeOf(binding), "kernel '{}' takes '{}' as {}, but it is {}{}", pass_.kernel, binding.argument,
           wanted, supply.type, offerOfDeclarations(scene_));
  }

  // What the line gives for it, or else whatever is called `name`.
  Supply find(Binding& binding, const std::string& name) const {
    const PassArgument* given = findNamed(pass_.arguments, binding.argument);
    if (!given || !given->alias.empty()) return findByName(binding, given ? given->alias : name);
    binding.from = given->expression ? From::Expression : From::Constant;
    binding.expression = given->expression.value_or(Expression());
    binding.constant = given->constant.value_or(0);
    const bool isWhole = binding.constant == std::floor(binding.constant);
    return {isWhole ? "int" : "float", 1, isWhole};
  }

  Supply findByName(Binding& binding, const std::string& name) const {
    binding.name = name;
    if (name == kScreen) {
      binding.from = From::Buffer;
      return {.type = "float4*", .elements = ElementType{Scalar::Float, 4}};
    }
    if (const BufferSpec* buffer = spec_.findBuffer(name)) {
      binding.from = buffer->name == name ? From::Buffer : From::NextBuffer;
      binding.name = buffer->name;
      const ElementType type = asStored(buffer->typeAmong(types_));
      return {.type = type.image ? "an image" : type.name() + "*", .elements = type};
    }
    if (const ParamSpec* param = findNamed(spec_.params, name)) {
      if (param->holdsText())
        reject(placeOf(binding), "'{}' {}, which a kernel cannot take; fill a buffer from it with 'from='",
               name, param->type == ParamType::File ? "names a file" : "is text");
      binding.from = param->type == ParamType::Points ? From::PointList : From::Parameter;
      return supplyOf(*param);
    }
    if (const BuiltinSpec* builtin = findNamed(kBuiltins, name)) {
      binding.from = From::Builtin;
      binding.builtin = builtin->id;
      const ElementType type = ElementType::parse(builtin->type).value();
      return {type.name(), type.lanes, !type.isFloating()};
    }
    if (pass_.isStandard() && name == binding.argument && !findNamed(pass_.arguments, name))
      reject(pass_.location, "{} needs '{}='", pass_.kernel, name);
    const std::string nearest = suggestNearest(name, bindableNames());
    const std::string offer = offerOfDeclarations(scene_);
    reject(placeOf(binding), "kernel '{}' takes '{}', which nothing declares{}{}", pass_.kernel,
           findNamed(pass_.arguments, binding.argument) ? name : binding.argument, nearest,
           nearest.empty() || offer.empty() ? offer : offer.substr(1));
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

  Location placeOf(const Binding& binding) const {
    if (const PassArgument* given = findNamed(pass_.arguments, binding.argument)) return given->location;
    return pass_.isStandard()
               ? pass_.location
               : scene_.source.locate(pass_.kernel, binding.argument.substr(0, binding.argument.find('.')));
  }

  const PassSpec& pass_;
  const Scene& scene_;
  const SceneSpec& spec_;
  const OwnTypes& types_;
  const ComputeContext& compute_;
  std::vector<Binding> bindings_;
};

void bindStandard(BoundPass& bound, PassBinder& binder) {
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
  bound.bindings = binder.bindAll(arguments);
  bound.standard = kind->run;
}

}  // namespace

BoundPass bindPass(const PassSpec& pass, const Scene& scene, const Program& program, const OwnTypes& types,
                   const ComputeContext& compute) {
  BoundPass bound{.spec = pass};
  PassBinder binder(pass, scene, types, compute);
  bound.suitsDevice = std::ranges::all_of(pass.conditions, [&](const Condition& condition) {
    return traitsOf(compute.device()).suits(condition);
  });
  if (!bound.suitsDevice) return bound;
  if (pass.isStandard()) {
    bindStandard(bound, binder);
    return bound;
  }
  const KernelSignature* signature = findNamed(program.signatures(), pass.kernel);
  if (!signature)
    reject(pass.location, "there is no kernel '{}'{}", pass.kernel,
           suggestOrList(pass.kernel, namesOf(program.signatures())));
  bound.bindings = binder.bindAll(signature->arguments);
  bound.kernel = program.kernel(pass.kernel);
  // Each device would choose another group, and some would overrun the array.
  if (pass.group.empty() && bound.kernel.requiredGroup.empty() &&
      std::ranges::count(bound.bindings, Binding::As::LocalLength, &Binding::as) > 0)
    reject(pass.location, "'{}' takes a local pointer, so say how many work-items share it, with 'group='",
           pass.kernel);
  return bound;
}

}  // namespace ks
