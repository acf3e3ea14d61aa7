#include "check/check_runner.h"

#include <algorithm>
#include <utility>

#include "batch/frame_loop.h"
#include "check/comparison.h"
#include "check/draw_faults.h"
#include "check/variation.h"
#include "opencl/kernel_style.h"
#include "runtime/snapshot.h"
#include "scene/builtins.h"

namespace ks {

CheckRunner::CheckRunner(const Job& job, std::function<void(const JobResult&)> report)
    : job_(job), report_(std::move(report)), player_([this](const Device& device) {
        Backend backend(device);
        const bool inspects = std::ranges::count(job_.runs, RunSpec::Purpose::Inspect, &RunSpec::purpose) > 0;
        // Oclgrind watches every access itself, and cannot see the ends of a buffer inside another.
        if (isOclgrind(device) && !inspects) return backend;
        auto guarded = std::make_unique<GuardedAllocator>(*backend.compute);
        guards_ = guarded.get();
        backend.allocator = std::move(guarded);
        return backend;
      }) {
  player_.watchPasses({.before =
                           [this](const BoundPass& /*pass*/, BufferSet& buffers) {
                             buffers_ = &buffers;
                             if (!std::exchange(hasInputs_, true)) beforeFirstPass(buffers);
                             if (!guards_ && result_.addresses.empty()) noteAddresses(buffers);
                           },
                       .after = std::bind_front(&CheckRunner::notePass, this)});
}

void CheckRunner::run() {
  for (const RunSpec& spec : job_.runs) {
    result_.results = {execute(spec)};
    if (result_.findings.empty()) ++result_.failedRun;
    report_(result_);
    result_.results.clear();
    if (!result_.findings.empty()) return;
  }
}

RunResult CheckRunner::execute(const RunSpec& spec) {
  RunResult results;
  if (spec.purpose == RunSpec::Purpose::Time) {
    results.kernelMs = timeKernels(spec);
    return results;
  }
  if (spec.purpose == RunSpec::Purpose::Trace) {
    onWrite_ = [&, room = std::int64_t{256} << 20](const std::string& buffer, const Writer& writer) mutable {
      const DeviceArray& array = buffers_->at(buffer).current;
      if ((room -= static_cast<std::int64_t>(array.bytes())) >= 0)
        results.trace.push_back({frame_, writer, buffer, player_.compute().read(array)});
    };
  }
  const bool inspects = spec.purpose == RunSpec::Purpose::Inspect;
  std::map<std::string, Finding> faults;
  std::optional<Finding> drawFault;
  int faultyFrame = 0;
  Buffers contents;
  const auto look = [&] {
    if (inspects || spec.stops.contains(frame_)) contents = readAll();
    if (spec.stops.contains(frame_)) results.buffers[frame_] = contents;
    if (inspects && faults.empty()) {
      faults = inspect(contents);
      faultyFrame = frame_;
    }
    if (inspects && !drawFault && frame_ > 0)
      drawFault = findDrawFault(player_.configuration(), contents, frame_);
  };
  begin(spec);
  look();
  runTo(spec.frames, look);
  onWrite_ = {};
  results.writers = writers_;
  results.bound = bound_;
  if (const auto& points = job_.scene->spec.points)
    results.writers.try_emplace(kScreen, Writer{"show points", points->location});
  for (const DrawSpec& draw : job_.scene->spec.draws) {
    if (player_.configuration().shows(draw))
      results.writers.try_emplace(kScreen, Writer{draw.verb(), draw.location});
  }
  results.whyNoPicture = player_.whyNoPicture();
  if (!inspects) return results;

  if (results.whyNoPicture.empty()) results.picture = player_.readPicture();
  if (faults.empty() && drawFault)
    result_.findings = {*drawFault};
  else if (faults.empty())
    requireRepeat(spec, contents, results);
  else
    pinpoint(spec, faultyFrame, std::move(faults));
  return results;
}

void CheckRunner::begin(const RunSpec& spec) {
  Controls controls = spec.controls;
  controls.restarts = ++restarts_;
  frame_ = 0;
  spec_ = &spec;
  hasInputs_ = false;
  writers_.clear();
  bound_.clear();
  controls.device = job_.device;
  player_.setFixedDt(spec.dt);
  player_.apply(controls);
  if (!std::exchange(hasInputs_, true)) load(spec.inputs);  // there is no setup
  load(spec.start);
}

void CheckRunner::runTo(int frame, const std::function<void()>& look) {
  const auto prepare = [&](int /*frame*/) {
    if (spec_->loadsBetween.contains(frame_)) load(spec_->loadsBetween.at(frame_));
    ++frame_;
    return FrameAction::Draw;
  };
  FrameLoop{.first = frame_,
            .end = frame,
            .samples = 1,
            .before = prepare,
            .after =
                [&](int) {
                  if (look) look();
                }}
      .run(player_);
}

void CheckRunner::load(const Buffers& contents) {
  for (const auto& [name, given] : contents) {
    if (fits(name, given)) player_.writeBuffer(name, given);
  }
}

// The player offers no earlier moment between emptying the buffers and running the setup.
void CheckRunner::beforeFirstPass(BufferSet& buffers) {
  for (const auto& [name, given] : spec_->inputs) {
    if (fits(name, given)) player_.compute().write(buffers.at(name).current, given);
  }
}

bool CheckRunner::fits(const std::string& buffer, const HostArray& given) const {
  const auto layout = player_.configuration().layouts.find(buffer);
  return layout != player_.configuration().layouts.end() && layout->second.type.isStoredLike(given.type) &&
         elementCount(layout->second.shape) == elementCount(given.shape);
}

Buffers CheckRunner::readAll() {
  Buffers all;
  for (const auto& entry : player_.configuration().layouts) {
    const std::string& name = entry.first;
    const bool isMissing = name == kScreen && !player_.whyNoPicture().empty();
    all[name] = isMissing ? player_.snapshot().buffers.at(name).front() : player_.readBuffer(name);
  }
  return all;
}

void CheckRunner::notePass(const BoundPass& pass, const Shape& range, const Shape& group) {
  if (!kernelPlaces_.contains(pass.spec.kernel)) {
    kernelPlaces_[pass.spec.kernel] =
        pass.standard ? pass.spec.location : job_.scene->source.locate(pass.spec.kernel, pass.spec.kernel);
  }
  for (const Binding& binding : pass.bindings) {
    if (binding.isBuffer()) bound_.insert(binding.name);
    if (!binding.writes) continue;
    writers_[binding.name] = {pass.spec.kernel, kernelPlaces_.at(pass.spec.kernel), range, group};
    if (onWrite_) onWrite_(binding.name, writers_[binding.name]);
  }
}

void CheckRunner::noteAddresses(BufferSet& buffers) {
  ComputeContext& compute = player_.compute();
  const DeviceArray answer = compute.allocate({Scalar::ULong}, {1});
  for (const auto& [name, buffer] : buffers.all()) {
    for (const DeviceArray* half : {&buffer.current, &buffer.next}) {
      if (!half->storage) continue;
      compute.launch("address",
                     compute.standardKernel("address.cl", "address_of").with(half->buffer(), answer.buffer()),
                     {1});
      result_.addresses[compute.read(answer).as<std::uint64_t>()[0]] = name;
    }
  }
  report_(result_);
}

std::map<std::string, Finding> CheckRunner::inspect(const Buffers& contents) {
  std::map<std::string, Finding> faults;
  for (const auto& [name, array] : contents) {
    if (auto fault = findFault(name, array, nullptr)) faults[name] = std::move(*fault);
  }
  return faults;
}

std::optional<Finding> CheckRunner::findFault(const std::string& name, const HostArray& contents,
                                              const Writer* writer) {
  const Location where = writer ? writer->location : Location{job_.scene->file().path};
  std::optional<std::int64_t> stray;
  if (buffers_) {
    const SceneBuffer& buffer = buffers_->at(name);
    stray = guards_->strayWrite(buffer.current);
    if (!stray && buffer.layout.pingpong) stray = guards_->strayWrite(buffer.next);
  }
  if (stray) {
    std::string message = fmt::format(
        "out of bounds: {} writes {} of '{}', to element {} of {}, in {}. Compare the index with the size "
        "first",
        writer ? fmt::format("'{}'", writer->kernel) : "a kernel",
        *stray < 0 ? "before the start" : "past the end", name, *stray, elementCount(contents.shape),
        describeFrame(frame_));
    return Finding{Finding::Kind::OutOfBounds, {where, std::move(message)}};
  }
  const auto nan = varies(name) ? std::nullopt : firstNan(contents);
  if (!nan) return std::nullopt;
  std::string message = fmt::format(
      "{} is NaN in {}{}. Look for 0 / 0, the root or logarithm of a negative number, or a read outside a "
      "buffer",
      describeElement(name, contents.shape, *nan), describeFrame(frame_),
      writer ? ", from " + describeAuthor(*writer, contents.shape, *nan) : "");
  return Finding{Finding::Kind::NotANumber, {where, std::move(message)}};
}

// Looking after every pass is slow, so it waits until there is known to be something to find.
void CheckRunner::pinpoint(const RunSpec& spec, int frame, std::map<std::string, Finding> faults) {
  std::optional<Finding> first;
  onWrite_ = [&](const std::string& buffer, const Writer& writer) {
    if (first || frame_ < frame || !faults.contains(buffer)) return;
    first = findFault(buffer, player_.compute().read(buffers_->at(buffer).current), &writer);
  };
  result_.findings = {faults.begin()->second};
  report_(result_);
  guards_->mend();
  begin(spec);
  runTo(frame);
  onWrite_ = {};
  if (first) result_.findings = {*first};
}

void CheckRunner::requireRepeat(const RunSpec& spec, const Buffers& first, const RunResult& results) {
  begin(spec);
  runTo(spec.frames);
  const Buffers second = readAll();
  for (const auto& [name, before] : first) {
    const auto changed = varies(name) ? std::nullopt : firstChange(before, second.at(name));
    if (!changed) continue;
    const auto writer = results.writers.find(name);
    Finding& finding = result_.findings.emplace_back(Finding{Finding::Kind::Unrepeatable});
    finding.diagnostic.location =
        writer == results.writers.end() ? Location{job_.scene->file().path} : writer->second.location;
    finding.diagnostic.message = fmt::format(
        "two runs alike do not repeat: after {}, {} was {} and then {}. Look for a race ('check --sanitize' "
        "finds them), or for memory that is read before it is written",
        describeFrame(frame_), describeElement(name, before.shape, *changed), describeValue(before, *changed),
        describeValue(second.at(name), *changed));
    return;
  }
}

std::map<std::string, double> CheckRunner::timeKernels(const RunSpec& spec) {
  constexpr double kEnoughTimingMs = 80;
  std::map<std::string, double> quickest;
  begin(spec);
  runTo(1);  // the driver may compile in this one
  const Stopwatch timing;
  while (frame_ < 2 || (frame_ < spec.frames && timing.elapsedMs() < kEnoughTimingMs)) {
    runTo(frame_ + 1);
    std::vector<Span> totals;
    addSpans(totals, player_.lastFrame().spans);
    for (const Span& span : totals) {
      if (!kernelPlaces_.contains(span.name)) continue;
      double& least = quickest.try_emplace(span.name, span.durationMs).first->second;
      least = std::min(least, span.durationMs);
    }
  }
  return quickest;
}

bool CheckRunner::varies(const std::string& buffer) const {
  return variationOf(job_.scene->spec.checks, buffer) == Variation::ByRun;
}

}  // namespace ks
