#include "runtime/simulation.h"

#include <algorithm>

#include "opencl/launch_plan.h"
#include "runtime/kernel_arguments.h"

namespace ks {
Simulation::Simulation(ComputeContext& compute, BufferSet& buffers, CompiledScene scene, PassWatcher watcher)
    : compute_(compute),
      buffers_(buffers),
      scene_(std::move(scene)),
      watcher_(std::move(watcher)),
      records_(scene_.passes.size()) {}

std::vector<PassRecord> Simulation::takeRecords() {
  std::vector<PassRecord> records = records_;
  for (PassRecord& record : records_) record.work = 0;
  return records;
}

void Simulation::forgetCachedPasses() {
  cachedInputs_.clear();
  cachedLoopInputs_.clear();
}

void Simulation::run(Selection selection, const Configuration& configuration, const FrameTime& frameTime,
                     const PreviewHooks& preview) {
  for (const BufferSpec& buffer : configuration.spec().buffers) {
    const bool rewritten =
        selection == Selection::Frame || buffer.followsPictureSize() || configuration.spec().samples > 0;
    if (buffer.clear == Clear::EachFrame && rewritten) buffers_.zero(buffer.name);
  }
  runSteps(scene_.steps, {selection, configuration, frameTime, preview});
}

void Simulation::runOnly(std::size_t pass, const Configuration& configuration, const FrameTime& frameTime) {
  forgetCachedPasses();
  runPass(pass, {Selection::Frame, configuration, frameTime, {}});
}

Shape Simulation::rangeOf(std::size_t pass, const Configuration& configuration) {
  return rangeOf(scene_.passes.at(pass), {Selection::Frame, configuration, {}, {}});
}

bool Simulation::selects(const Step& step, const Run& run) const {
  if (!step.pass)
    return std::ranges::any_of(step.body, [&](const Step& inner) { return selects(inner, run); });
  const BoundPass& pass = scene_.passes[*step.pass];
  if (!pass.suitsDevice || (pass.spec.phase == Phase::Setup) != (run.selection == Selection::Setup))
    return false;
  if (run.selection == Selection::PictureOnly && !pass.drawsPicture) return false;
  return run.configuration.holds(pass.spec.conditions);
}

void Simulation::runSteps(std::span<const Step> steps, const Run& run) {
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (!selects(steps[i], run)) continue;
    if (steps[i].pass)
      runPass(*steps[i].pass, run);
    else if (steps[i].cached && !run.inCachedLoop)
      runCachedLoop(steps[i], steps.subspan(i + 1), run);
    else
      runLoop(steps[i], steps.subspan(i + 1), run);
  }
}

void Simulation::runLoop(const Step& loop, std::span<const Step> afterwards, const Run& run) {
  constexpr std::int64_t kMostTurnsQueued = 1024;
  const bool watched = loop.live && run.preview.wantsPreview;
  const std::int64_t turns = run.configuration.evaluate(loop.turns, run.frameTime.iteration);
  Run inner = run;
  for (std::int64_t turn = 0; turn < turns; ++turn) {
    inner.frameTime.iteration = static_cast<std::uint32_t>(turn);
    if (!loop.whileBuffer.empty()) buffers_.zero(loop.whileBuffer);
    runSteps(loop.body, inner);
    if (!loop.whileBuffer.empty()) {
      const HostArray flag = compute_.read(buffers_.at(loop.whileBuffer).current, 0, 1);
      if (flag.bytes.empty() || flag.scalar(0) == 0) break;
    } else if (watched || (turn + 1) % kMostTurnsQueued == 0) {
      compute_.finish();
    }
    if (watched && turn + 1 < turns && run.preview.wantsPreview()) {
      for (const Step& step : afterwards) {
        if (step.pass && selects(step, run) && scene_.passes[*step.pass].drawsPicture)
          runPass(*step.pass, run);
      }
      run.preview.showPreview();
    }
  }
}

// All of the loop or none of it: its passes overwrite each other's buffers, so none can be cached alone.
void Simulation::runCachedLoop(const Step& loop, std::span<const Step> afterwards, const Run& run) {
  std::vector<std::vector<double>> inputs;
  noteInputs(loop, run, inputs);
  if (cachedLoopInputs_[&loop] == inputs) return;
  cachedLoopInputs_.erase(&loop);
  Run inner = run;
  inner.inCachedLoop = true;
  runLoop(loop, afterwards, inner);
  noteInputs(loop, run, cachedLoopInputs_[&loop]);
}

void Simulation::noteInputs(const Step& step, const Run& run, std::vector<std::vector<double>>& inputs) {
  if (!selects(step, run)) {
    inputs.emplace_back();
  } else if (step.pass) {
    for (std::vector<double>& value : valuesOf(scene_.passes[*step.pass], run))
      inputs.push_back(std::move(value));
  } else {
    inputs.push_back({static_cast<double>(run.configuration.evaluate(step.turns, run.frameTime.iteration))});
    for (const Step& inner : step.body) noteInputs(inner, run, inputs);
  }
}

void Simulation::runPass(std::size_t index, const Run& run) {
  BoundPass& pass = scene_.passes[index];
  const auto values = valuesOf(pass, run);
  const bool cached = pass.spec.cached && !run.inCachedLoop;
  if (cached && cachedInputs_.contains(index) && cachedInputs_[index] == values) return;

  if (watcher_.before) watcher_.before(pass, buffers_);
  if (pass.standard) {
    StdCall call{compute_, run.configuration, pass.spec};
    for (std::size_t i = 0; i < pass.bindings.size(); ++i) {
      const Binding& binding = pass.bindings[i];
      if (binding.isBuffer())
        call.buffers[binding.argument] = arrayOf(buffers_, binding);
      else
        call.numbers[binding.argument] = values[i].at(0);
    }
    pass.standard(call);
  } else {
    launchKernel(index, values, run);
  }
  if (pass.spec.rate)
    records_[index].work +=
        static_cast<double>(run.configuration.evaluate(pass.spec.rate->amount, run.frameTime.iteration));

  for (const Binding& binding : pass.bindings) {
    if (!binding.writes) continue;
    SceneBuffer& buffer = buffers_.at(binding.name);
    if (binding.from == Binding::From::NextBuffer) std::swap(buffer.current, buffer.next);
    buffers_.noteWritten(buffer);
  }
  if (cached) cachedInputs_[index] = valuesOf(pass, run);
  if (watcher_.after) {
    watcher_.after(pass, pass.standard ? Shape{} : rangeOf(pass, run),
                   run.configuration.evaluate(pass.spec.group, run.frameTime.iteration));
  }
}

// What each argument is worth; a buffer stands for its version. Last come the range and the group.
std::vector<std::vector<double>> Simulation::valuesOf(const BoundPass& pass, const Run& run) {
  using From = Binding::From;
  const Configuration& configuration = run.configuration;
  std::vector<std::vector<double>> values;
  for (const Binding& binding : pass.bindings) {
    if (binding.isBuffer())
      values.push_back({static_cast<double>(buffers_.at(binding.name).version)});
    else if (binding.from == From::Builtin)
      values.push_back(builtinValue(binding.builtin, configuration, run.frameTime));
    else if (binding.from == From::Constant || binding.from == From::Sampler)
      values.push_back({binding.constant});
    else if (binding.from == From::Expression)
      values.push_back(
          {static_cast<double>(configuration.evaluate(binding.expression, run.frameTime.iteration))});
    else
      values.push_back(configuration.parameters.at(binding.name).numbers);
  }
  for (const auto* extents : {&pass.spec.over, &pass.spec.each, &pass.spec.group}) {
    const Shape shape = configuration.evaluate(*extents, run.frameTime.iteration);
    values.emplace_back(shape.begin(), shape.end());
  }
  return values;
}

void Simulation::launchKernel(std::size_t index, const std::vector<std::vector<double>>& values,
                              const Run& run) {
  BoundPass& pass = scene_.passes[index];
  const Device& device = compute_.device();
  const KernelArguments arguments(compute_, buffers_, pass, values);
  const Shape range = rangeOf(pass, run);
  const Shape group = run.configuration.evaluate(pass.spec.group, run.frameTime.iteration);
  if (group.size() > range.size())
    reject(pass.spec.location, "'group=' has {} dimensions, but '{}' runs over {}", group.size(),
           pass.spec.kernel, formatShape(range));
  const Shape granted = grantedGroup(device, pass.kernel, group);
  if (!groupFits(device, pass.kernel, granted)) {
    reject(pass.spec.location, "a work-group of {} does not suit '{}' on {}, which allows 1 to {} work-items",
           formatShape(granted), pass.spec.kernel, device.name,
           std::min(pass.kernel.largestGroup, device.largestGroup));
  }
  if (const Shape& required = pass.kernel.requiredGroup;
      !required.empty() && (elementCount(granted) != elementCount(required) ||
                            !std::equal(granted.begin(), granted.end(), required.begin()))) {
    reject(pass.spec.location, "'group=' is {}, but '{}' has a reqd_work_group_size of {}",
           formatShape(group), pass.spec.kernel, formatShape(required));
  }
  if (const double bytes = pass.kernel.localBytes + arguments.localBytes(); bytes > device.localMemory) {
    reject(pass.spec.location, "'{}' needs {:.0f} bytes of local memory, but {} has {}", pass.spec.kernel,
           bytes, device.name, device.localMemory);
  }
  const std::int64_t cost =
      pass.spec.cost ? run.configuration.evaluate(*pass.spec.cost, run.frameTime.iteration) : 0;
  const double steps = static_cast<double>(cost) * static_cast<double>(elementCount(elementsOf(pass, run)));
  compute_.launch(pass.spec.kernel, pass.kernel, range, group, steps);
  if (const auto launches = planLaunches(device, pass.kernel, range, group); !launches.empty())
    records_[index].group = launches[0].group;
}

Shape Simulation::rangeOf(const BoundPass& pass, const Run& run) {
  Shape range = elementsOf(pass, run);
  const Shape each = run.configuration.evaluate(pass.spec.each, run.frameTime.iteration);
  if (each.size() > range.size() || std::ranges::count(each, 0) > 0)
    reject(pass.spec.location, "'{}' runs over {}, so its work-items cannot take {} each", pass.spec.kernel,
           formatShape(range), formatShape(each));
  for (std::size_t d = 0; d < each.size(); ++d) range[d] = range[d] == 0 ? 0 : (range[d] - 1) / each[d] + 1;
  return range;
}

Shape Simulation::elementsOf(const BoundPass& pass, const Run& run) {
  if (!pass.spec.over.empty()) return run.configuration.evaluate(pass.spec.over, run.frameTime.iteration);
  const Binding* first = nullptr;
  for (const Binding& binding : pass.bindings) {
    if (!binding.writes) continue;
    if (!first) first = &binding;
    if (arrayOf(buffers_, *first).shape == arrayOf(buffers_, binding).shape) continue;
    reject(pass.spec.location,
           "'{}' may write {}{} and {}{}, whose shapes differ; make one const, or say how many work-items "
           "with 'over='",
           pass.spec.kernel, first->name, formatShape(arrayOf(buffers_, *first).shape), binding.name,
           formatShape(arrayOf(buffers_, binding).shape));
  }
  if (!first)
    reject(pass.spec.location, "'{}' writes no buffer, so say how many work-items with 'over='",
           pass.spec.kernel);
  return arrayOf(buffers_, *first).shape;
}

}  // namespace ks
