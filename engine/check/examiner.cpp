#include "check/examiner.h"

#include <algorithm>

#include "check/comparison.h"
#include "compute/kernel_style.h"
#include "scene/builtins.h"

namespace ks {

Examiner::Examiner(const Job& job, JobResult& result, Observer observer)
    : job_(job),
      result_(result),
      observer_(std::move(observer)),
      player_(
          [this](const Device& device, TransportChoice, const std::string&) -> std::unique_ptr<Presenter> {
            const bool inspects = std::ranges::count(job_.takes, Take::Purpose::Inspect, &Take::purpose) > 0;
            // Oclgrind watches every access itself, and cannot see the ends of a buffer inside another.
            if (isOclgrind(device) && !inspects) return std::make_unique<Presenter>(device);
            auto guarded = std::make_unique<GuardedPresenter>(device);
            guards_ = guarded.get();
            return guarded;
          }) {
  player_.onCompiled(observer_.compiled);
  player_.watchPasses({.before =
                           [this](const BoundPass& pass, BufferSet& buffers) {
                             buffers_ = &buffers;
                             if (!guards_ && result_.addresses.empty()) noteAddresses(buffers);
                             observer_.passBegins(pass.spec.kernel);
                           },
                       .after = std::bind_front(&Examiner::notePass, this)});
}

void Examiner::run() {
  for (const Take& take : job_.takes) {
    result_.failedTake = result_.footage.size();
    result_.footage.push_back(shoot(take));
    if (!result_.findings.empty()) return;
  }
}

Footage Examiner::shoot(const Take& take) {
  Footage footage;
  if (take.purpose == Take::Purpose::Time) {
    footage.kernelMs = timeKernels(take);
    return footage;
  }
  if (take.purpose == Take::Purpose::Trace) {
    onWrite_ = [&, room = std::int64_t{256} << 20](const std::string& buffer, const Writer& writer) mutable {
      const DeviceArray& array = buffers_->at(buffer).current;
      if ((room -= static_cast<std::int64_t>(array.bytes())) >= 0)
        footage.trace.push_back({frame_, writer, buffer, player_.compute().read(array)});
    };
  }
  const bool inspects = take.purpose == Take::Purpose::Inspect;
  std::map<std::string, Finding> faults;
  int faultyFrame = 0;
  Buffers contents;
  for (begin(take);; nextFrame()) {
    if (inspects || take.stops.contains(frame_)) contents = readAll();
    if (take.stops.contains(frame_)) footage.buffers[frame_] = contents;
    if (inspects && faults.empty()) {
      faults = inspect(contents);
      faultyFrame = frame_;
    }
    if (frame_ == take.frames) break;
  }
  onWrite_ = {};
  footage.writers = writers_;
  if (const auto& points = job_.scene->spec.points)
    footage.writers.try_emplace(kScreen, Writer{"show points", points->location});
  if (!inspects) return footage;

  footage.picture = player_.readPicture();
  if (faults.empty())
    requireRepeat(take, contents, footage);
  else
    pinpoint(take, faultyFrame, std::move(faults));
  return footage;
}

void Examiner::begin(const Take& take) {
  Controls controls = take.controls;
  controls.restarts = ++restarts_;
  frame_ = 0;
  writers_.clear();
  observer_.frameBegins();
  player_.apply(controls);
  for (const auto& [name, given] : take.start) {
    const auto layout = player_.configuration().layouts.find(name);
    if (layout != player_.configuration().layouts.end() && layout->second.type.scalar == given.type.scalar &&
        layout->second.type.lanes == given.type.lanes &&
        elementCount(layout->second.shape) == elementCount(given.shape))
      player_.writeBuffer(name, given);
  }
}

void Examiner::nextFrame() {
  ++frame_;
  observer_.frameBegins();
  player_.renderFrame(1);
}

Buffers Examiner::readAll() {
  Buffers all;
  for (const auto& entry : player_.configuration().layouts)
    all[entry.first] = player_.readBuffer(entry.first);
  return all;
}

void Examiner::notePass(const BoundPass& pass, const Shape& range, const Shape& group) {
  if (!kernelPlaces_.contains(pass.spec.kernel)) {
    kernelPlaces_[pass.spec.kernel] =
        pass.standard ? pass.spec.location : job_.scene->source.locate(pass.spec.kernel, pass.spec.kernel);
  }
  for (const Binding& binding : pass.bindings) {
    if (!binding.writes) continue;
    writers_[binding.name] = {pass.spec.kernel, kernelPlaces_.at(pass.spec.kernel), range, group};
    if (onWrite_) onWrite_(binding.name, writers_[binding.name]);
  }
}

void Examiner::noteAddresses(BufferSet& buffers) {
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
}

std::map<std::string, Finding> Examiner::inspect(const Buffers& contents) {
  std::map<std::string, Finding> faults;
  for (const auto& [name, array] : contents) {
    if (auto fault = findFault(name, array, nullptr)) faults[name] = std::move(*fault);
  }
  return faults;
}

std::optional<Finding> Examiner::findFault(const std::string& name, const HostArray& contents,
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
void Examiner::pinpoint(const Take& take, int frame, std::map<std::string, Finding> faults) {
  std::optional<Finding> first;
  onWrite_ = [&](const std::string& buffer, const Writer& writer) {
    if (first || frame_ < frame || !faults.contains(buffer)) return;
    first = findFault(buffer, player_.compute().read(buffers_->at(buffer).current), &writer);
  };
  result_.findings = {faults.begin()->second};
  guards_->mend();
  for (begin(take); frame_ < frame;) nextFrame();
  onWrite_ = {};
  if (first) result_.findings = {*first};
}

void Examiner::requireRepeat(const Take& take, const Buffers& first, const Footage& footage) {
  for (begin(take); frame_ < take.frames;) nextFrame();
  const Buffers second = readAll();
  for (const auto& [name, before] : first) {
    const auto changed = varies(name) ? std::nullopt : firstChange(before, second.at(name));
    if (!changed) continue;
    const auto writer = footage.writers.find(name);
    Finding& finding = result_.findings.emplace_back(Finding{Finding::Kind::Unrepeatable});
    finding.diagnostic.location =
        writer == footage.writers.end() ? Location{job_.scene->file().path} : writer->second.location;
    finding.diagnostic.message = fmt::format(
        "two runs alike do not repeat: after {}, {} was {} and then {}. Look for a race ('check --sanitize' "
        "finds them), or for memory that is read before it is written",
        describeFrame(frame_), describeElement(name, before.shape, *changed), describeValue(before, *changed),
        describeValue(second.at(name), *changed));
    return;
  }
}

std::map<std::string, double> Examiner::timeKernels(const Take& take) {
  constexpr double kEnoughTimingMs = 80;
  std::map<std::string, double> quickest;
  begin(take);
  nextFrame();  // the driver may compile in this one
  const Stopwatch timing;
  while (frame_ < 2 || (frame_ < take.frames && timing.elapsedMs() < kEnoughTimingMs)) {
    nextFrame();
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

bool Examiner::varies(const std::string& buffer) const {
  return std::ranges::count(job_.scene->spec.checks.varying, buffer) > 0;
}

}  // namespace ks
