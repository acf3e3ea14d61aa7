#include "runtime/compiled_scene.h"

#include <algorithm>

#include "base/text.h"
#include "code/glsl_habits.h"

#include "opencl/type_probe.h"
#include "runtime/pass_binder.h"
#include "scene/suggestions.h"

namespace ks {
namespace {

ProgramSource codeOf(const Configuration& configuration) {
  return {configuration.controls.scene->source, configuration.macros(), configuration.spec().language};
}

// Those of the buffers, and those that the kernels which run take.
OwnTypes typesOfArguments(ComputeContext& compute, const Configuration& configuration, const Program& program,
                          const std::vector<PassSpec>& passes) {
  std::set<std::string> names;
  for (const KernelSignature& kernel : program.signatures()) {
    if (std::ranges::count(passes, kernel.name, &PassSpec::kernel) == 0) continue;
    for (const KernelArgument& argument : kernel.arguments) {
      if (needsMeasuring(argument) && !configuration.types.contains(argument.baseType()))
        names.insert(argument.baseType());
    }
  }
  OwnTypes types = measureTypes(compute, codeOf(configuration), names);
  types.insert(configuration.types.begin(), configuration.types.end());
  return types;
}

void noteNames(const Expression& expression, std::set<std::string>& names) {
  for (const Expression::Name& used : expression.names()) names.insert(used.name);
}

void notePass(const BoundPass& pass, Usage& usage) {
  std::set<std::string>& names = pass.spec.phase == Phase::Setup ? usage.inSetup : usage.inFrames;
  for (const Condition& condition : pass.spec.conditions) names.insert(condition.name);
  for (const Expression& extent : pass.spec.over) noteNames(extent, names);
  for (const Expression& extent : pass.spec.each) noteNames(extent, names);
  for (const Binding& binding : pass.bindings) {
    names.insert(binding.name);
    noteNames(binding.expression, names);
    if (binding.writes) usage.written.insert(binding.name);
    if (binding.writes && pass.spec.phase == Phase::Run) usage.writtenInFrames.insert(binding.name);
  }
}

// Returns whether any of the steps is part of the setup.
bool noteSetupLoops(const std::vector<Step>& steps, const std::vector<BoundPass>& passes, Usage& usage) {
  bool any = false;
  for (const Step& step : steps) {
    const bool inSetup =
        step.pass ? passes[*step.pass].spec.phase == Phase::Setup : noteSetupLoops(step.body, passes, usage);
    if (inSetup) noteNames(step.turns, usage.inSetup);
    any |= inSetup;
  }
  return any;
}

bool carriesStateForward(const BoundPass& pass) {
  return pass.spec.phase == Phase::Run && !pass.spec.cached &&
         std::ranges::any_of(
             pass.bindings, [](const Binding& binding) { return binding.writes && binding.name != kScreen; });
}

bool drawsPicture(const BoundPass& pass, const SceneSpec& spec) {
  return pass.spec.whilePaused || pass.spec.cached ||
         std::ranges::any_of(pass.bindings, [&](const Binding& binding) {
           if (!binding.writes || binding.from == Binding::From::NextBuffer) return false;
           return binding.name == kScreen || spec.findBuffer(binding.name)->followsPictureSize();
         });
}

std::vector<Diagnostic> unusedDeclarations(const SceneSpec& spec, const Program& program,
                                           const std::vector<BoundPass>& passes) {
  std::set<std::string> used(spec.mentioned.begin(), spec.mentioned.end());
  for (const KernelSignature& kernel : program.signatures()) {
    for (const KernelArgument& argument : kernel.arguments) used.insert(argument.name);
  }
  for (const BoundPass& pass : passes) {
    // A kernel for another device may be hidden by #ifdef, and we cannot tell what it uses.
    if (!pass.suitsDevice && !findNamed(program.signatures(), pass.spec.kernel)) return {};
    for (const PassArgument& argument : pass.spec.arguments) used.insert(argument.alias);
    for (const Binding& binding : pass.bindings) used.insert(binding.name);
  }
  std::vector<Diagnostic> warnings;
  const auto check = [&](const auto& declared) {
    if (!used.contains(declared.name))
      warnings.push_back(
          {declared.location, fmt::format("nothing uses '{}'", declared.name), Severity::Warning});
  };
  for (const ParamSpec& param : spec.params) {
    if (!param.isMacro) check(param);
  }
  for (const BufferSpec& buffer : spec.buffers) check(buffer);
  return warnings;
}

}  // namespace

OwnTypes measureBufferTypes(ComputeContext& compute, const Configuration& configuration) {
  std::set<std::string> names;
  for (const BufferSpec& buffer : configuration.spec().buffers) {
    if (buffer.type.isUnmeasured()) names.insert(buffer.type.ownName);
  }
  OwnTypes types = measureTypes(compute, codeOf(configuration), names);
  for (auto& entry : types) entry.second = asStored(entry.second);
  return types;
}

CompiledScene::CompiledScene(ComputeContext& compute, const Configuration& configuration)
    : steps(configuration.spec().steps) {
  const Scene& scene = *configuration.controls.scene;
  const ProgramSource code = codeOf(configuration);
  const Program program = compute.build(code.text, code.macros, code.language);

  std::vector<PassSpec> declared = scene.spec.passes;
  if (declared.empty()) {
    const auto& kernels = program.signatures();
    const Location file{scene.file().path};
    if (kernels.empty())
      reject(file, "the file has no kernel; a scene needs a function that starts with 'kernel void'");
    if (kernels.size() > 1)
      reject(file, "there are {} kernels, so say which to run, with a line such as '//@ run {}'{}",
             kernels.size(), kernels[0].name, offerOfDeclarations(scene));
    declared.push_back(
        {.kernel = kernels[0].name, .location = scene.source.locate(kernels[0].name, kernels[0].name)});
    steps.push_back({.pass = 0});
  }
  const OwnTypes types = typesOfArguments(compute, configuration, program, declared);
  for (const PassSpec& pass : declared) {
    passes.push_back(bindPass(pass, scene, program, types, compute));
    notePass(passes.back(), usage);
  }
  noteSetupLoops(steps, passes, usage);
  for (const DrawSpec& draw : scene.spec.draws)
    usage.inFrames.insert(draw.uniforms.begin(), draw.uniforms.end());

  const bool takesTime =
      usage.inFrames.contains("time") || usage.inFrames.contains("dt") || usage.inFrames.contains("frame");
  const bool redrawsEverything = scene.spec.samples > 0;
  usage.moves = takesTime || (!redrawsEverything && std::ranges::any_of(passes, carriesStateForward));
  for (BoundPass& pass : passes) pass.drawsPicture = redrawsEverything || drawsPicture(pass, scene.spec);
  warnings = unusedDeclarations(scene.spec, program, passes);
  warnings.insert(warnings.begin(), scene.spec.warnings.begin(), scene.spec.warnings.end());
  std::ranges::move(findCommaVectors(scene.source), std::back_inserter(warnings));
}

}  // namespace ks
