#include "check/scope/steps.h"

#include "base/text.h"
#include "check/comparison.h"
#include "check/scope/access_pattern.h"
#include "check/scope/simulated_scene.h"
#include "opencl/device_observer.h"
#include "worker/player_requests.h"
#include "worker/server.h"

namespace ks {

struct StepItem {
  using Reply = ItemSteps;

  Controls controls;
  Buffers loaded;
  std::string kernel;
  Shape item;
  int frames = 1;
  int lanes = 32;
};

struct StepWriter {
  using Reply = ItemSteps;

  Controls controls;
  Snapshot state;
  std::string buffer;
  std::int64_t element = 0;
};

KS_FIELDS(NamedValue, name, value)
KS_FIELDS(TracedAccess, kind, array, index, value)
KS_FIELDS(TraceStep, line, values, accesses, localChanges, active, taken)
KS_FIELDS(Trace, item, lane, wroteElement, isCut, arrays, steps)
KS_FIELDS(ItemSteps, kernel, item, lanes, trace, places, texts, note, findings)
KS_FIELDS(StepItem, controls, loaded, kernel, item, frames, lanes)
KS_FIELDS(StepWriter, controls, state, buffer, element)

namespace {

ItemId asItemId(const Shape& item) {
  ItemId id{};
  std::copy_n(item.begin(), std::min(item.size(), id.size()), id.begin());
  return id;
}

ItemSteps stepsOf(const SimulatedScene& scene, const std::string& kernel, std::size_t dimensions) {
  Trace trace = scene.exchange.trace;
  ItemSteps steps{kernel, {trace.item->begin(), trace.item->begin() + dimensions}, scene.exchange.lanes};
  const SourceText& source = scene.configuration.controls.scene->source;
  const std::vector<std::string_view> texts = split(source.text(), '\n');
  std::erase_if(trace.steps, [&](const TraceStep& step) {
    return step.line > std::ssize(texts) || trim(texts[step.line - 1]) == "}";
  });
  for (const TraceStep& step : trace.steps) {
    steps.places.push_back(source.origin(step.line, 0));
    steps.texts.emplace_back(trim(texts[step.line - 1]));
  }
  if (trace.isCut)
    steps.note = fmt::format("The trace is cut here: it follows at most {} lines.", kMostSteps);
  steps.trace = std::move(trace);
  steps.findings = scene.findings();
  return steps;
}

ItemSteps stepItemHere(const StepItem& request) {
  struct Traced {
    ItemSteps steps;
  };
  std::optional<SimulatedScene> scene;
  bool isDue = true;
  const auto before = [&](const BoundPass& pass, BufferSet& /*buffers*/) {
    if (isDue && pass.spec.kernel == request.kernel) scene->exchange.order = {asItemId(request.item)};
  };
  const auto after = [&](const BoundPass& pass, const Shape& range, const Shape& /*group*/) {
    scene->compute.finish();
    if (!scene->exchange.order) return;
    if (!scene->exchange.trace.item || request.item.size() > range.size()) {
      reject(pass.spec.location,
             "'{}' runs over {}, so it has no work-item {}; --size and --set make the run larger",
             request.kernel, formatShape(range), fmt::join(request.item, ","));
    }
    throw Traced{stepsOf(*scene, request.kernel, range.size())};
  };
  scene.emplace(request.controls, Exchange::Task::Trace, request.lanes, PassWatcher{before, after});

  std::vector<std::string> kernels;
  const BoundPass* wanted = nullptr;
  for (const BoundPass& pass : scene->simulation.scene().passes) {
    if (pass.standard || !scene->configuration.holds(pass.spec.conditions)) continue;
    kernels.push_back(pass.spec.kernel);
    if (pass.spec.kernel == request.kernel && (!wanted || pass.spec.phase == Phase::Run)) wanted = &pass;
  }
  const Location file{request.controls.scene->file().path};
  if (!wanted)
    reject(file, "on a GPU, no pass runs a kernel '{}'{}", excerpt(request.kernel),
           suggestOrList(request.kernel, kernels));
  try {
    isDue = wanted->spec.phase == Phase::Setup || request.frames == 0;
    scene->runSetup(request.loaded);
    for (int frame = 1; frame <= request.frames; ++frame) {
      isDue = frame == request.frames;
      if (isDue) scene->simulation.forgetCachedPasses();
      scene->runFrame();
    }
  } catch (Traced& traced) {
    return std::move(traced.steps);
  }
  reject(wanted->spec.location, "'{}' does not run in {}", request.kernel, describeFrame(request.frames));
}

// The last pass of a frame that may write the buffer, or else of the setup.
std::pair<std::size_t, const Binding*> findWriter(const SimulatedScene& scene, const std::string& buffer) {
  const std::vector<BoundPass>& passes = scene.simulation.scene().passes;
  for (const Phase phase : {Phase::Run, Phase::Setup}) {
    for (std::size_t i = passes.size(); i-- > 0;) {
      if (passes[i].spec.phase != phase || !scene.configuration.holds(passes[i].spec.conditions)) continue;
      for (const Binding& binding : passes[i].bindings) {
        if (!binding.writes || binding.name != buffer) continue;
        if (passes[i].standard)
          reject({}, "'{}' is written by {}, which is the engine's own", buffer, passes[i].spec.kernel);
        return {i, &binding};
      }
    }
  }
  reject({}, "no kernel writes '{}'{}", buffer,
         buffer == kScreen ? "; click an element under Buffers instead" : "");
}

// The one that would write it, if each wrote its own.
ItemId likelyWriter(const Shape& range, const Shape& shape, std::int64_t element) {
  ItemId item{};
  if (range.size() != shape.size())
    element = static_cast<std::int64_t>(1.0 * element * elementCount(range) / elementCount(shape));
  const Shape& extents = range.size() == shape.size() ? shape : range;
  for (std::size_t d = 0; d < range.size(); element /= extents[d++])
    item[d] = element % extents[d] * range[d] / extents[d];
  return item;
}

ItemSteps stepWriterHere(const StepWriter& request) {
  SimulatedScene scene(request.controls, Exchange::Task::Trace, 32, {});
  scene.clock = request.state.clock;
  const auto found = findWriter(scene, request.buffer);
  const std::size_t index = found.first;
  const BoundPass& pass = scene.simulation.scene().passes[index];
  const BufferLayout& layout = scene.configuration.layouts.at(request.buffer);
  const Shape range = scene.simulation.rangeOf(index, scene.configuration);
  if (elementCount(range) == 0 || request.element >= elementCount(layout.shape))
    reject(pass.spec.location, "'{}' has no work-item for that element", pass.spec.kernel);

  const auto bytes = static_cast<std::int64_t>(layout.type.bytes());
  const auto attempt = [&](const ItemId& item, bool searches) -> const Trace& {
    for (const Binding& binding : pass.bindings) {
      const auto saved = request.state.buffers.find(binding.name);
      if (!binding.isBuffer() || saved == request.state.buffers.end() ||
          saved->second[0].shape != scene.configuration.layouts.at(binding.name).shape)
        continue;
      scene.buffers.restore(binding.name, saved->second);
    }
    // What a pingpong pass last read is now the other half.
    for (const Binding& binding : pass.bindings) {
      if (binding.writes && binding.from == Binding::From::NextBuffer)
        std::swap(scene.buffers.at(binding.name).current, scene.buffers.at(binding.name).next);
    }
    scene.exchange.trace = {};
    scene.exchange.log.clear();
    scene.exchange.order = {item, found.second->argument, request.element * bytes, bytes, searches};
    DeviceObserver::current().frameBegins();
    scene.simulation.runOnly(index, scene.configuration, scene.frameTime());
    scene.compute.finish();
    return scene.exchange.trace;
  };
  const ItemId likely = likelyWriter(range, layout.shape, request.element);
  const bool wasRight = attempt(likely, false).wroteElement;
  ItemSteps steps = stepsOf(scene, pass.spec.kernel, range.size());
  if (wasRight || steps.trace.isCut) return steps;
  if (const std::optional<ItemId> writer = attempt(likely, true).item) {
    attempt(*writer, false);
    return stepsOf(scene, pass.spec.kernel, range.size());
  }
  steps.note = fmt::format("No work-item was found that writes {} now. This is the one in its place.",
                           describeElement(request.buffer, layout.shape, request.element));
  return steps;
}

template <typename Request>
ItemSteps askForSteps(const Request& request, const CheckOptions& options) {
  Worker worker(scopeWorker(options));
  try {
    ItemSteps steps = worker.call(request, patienceFor(options.seconds, options));
    worker.kill();
    return steps;
  } catch (const WorkerFailure& failure) {
    return {.findings = {findingOf(failure, *request.controls.scene)}};
  }
}

}  // namespace

std::string ItemSteps::title() const {
  return fmt::format("work-item {} of '{}'",
                     item.size() == 1 ? std::to_string(item[0]) : fmt::format("({})", fmt::join(item, ", ")),
                     kernel);
}

std::string ItemSteps::describe(const TracedAccess& access) const {
  return fmt::format("{} {} = {}", verbOf(access.kind), trace.arrays.at(access.array).element(access.index),
                     access.value);
}

std::map<int, std::map<std::int64_t, std::string>> ItemSteps::localMemoryAt(std::size_t step) const {
  std::map<int, std::map<std::int64_t, std::string>> memory;
  for (std::size_t i = 0; i <= step; ++i) {
    for (const TracedAccess& change : trace.steps.at(i).localChanges)
      memory[change.array][change.index] = change.value;
  }
  return memory;
}

ItemSteps stepThroughItem(const TestCase& run, const std::string& kernel, const Shape& item, int lanes,
                          const CheckOptions& options) {
  return askForSteps(
      StepItem{run.configuration.controls, run.loaded, kernel, item, options.frames.value_or(1), lanes},
      options);
}

ItemSteps stepThroughWriter(const Configuration& configuration, Snapshot state, const std::string& buffer,
                            std::int64_t element, const CheckOptions& options) {
  return askForSteps(StepWriter{controlsLike(configuration, configuration.controls.scene), std::move(state),
                                buffer, element},
                     options);
}

void serveSteps(WorkerServer& server) {
  server.on<StepItem>([&server](const StepItem& request) {
    server.monitor().waitForEachLaunch();
    return stepItemHere(request);
  });
  server.on<StepWriter>([&server](const StepWriter& request) {
    server.monitor().waitForEachLaunch();
    return stepWriterHere(request);
  });
}

}  // namespace ks
