#include "viewer/session/playback.h"

#include "runtime/presets.h"

namespace ks {

Playback::Update Playback::update() {
  RenderNews news = renderer.takeNews();
  Update heard{news.status || !news.failures.empty() || !news.notices.empty(), news.frames.size()};
  if (news.status) {
    const Controls& now = news.status->configuration->controls;
    if (playing() && (playing()->scene->name != now.scene->name || playing()->device != now.device))
      history.clear();
    status = std::move(*news.status);
  }
  for (const RenderNews::Frame& frame : news.frames) history.add(frame, status.transport);
  for (Notice& notice : news.notices) notices_.add(std::move(notice));
  if (news.recordingStopped) request.recordTo.clear();
  if (!request.paused) haltedScene_.reset();
  if (refused_ && differOnlyInPointer(*refused_, controls()))
    takeBack(*refused_);
  else
    refused_.reset();

  for (const RenderNews::Failure& failure : news.failures) {
    for (const Diagnostic& problem : failure.diagnostics) fmt::print(stderr, "{}\n", problem.text());
    const bool isHalt = failure.outcome == RenderNews::Failure::Outcome::Halted || !playing();
    const bool isOfWantedCode = failure.controls.scene == controls().scene;
    if (isOfWantedCode && (isHalt || playing()->scene != failure.controls.scene))
      heard.codeFailure = failure;
    else if (isOfWantedCode)
      notices_.add(noticeOf(failure.diagnostics.front()));
    if (!isHalt) takeBack(refused_.emplace(failure.controls));
    if (!isHalt || !isOfWantedCode) continue;
    haltedScene_ = controls().scene;
    request.paused = true;
  }
  return heard;
}

// Unless the user has already asked for something else.
void Playback::takeBack(const Controls& bad) {
  const Controls& good = *playing();
  Controls& now = controls();
  if (now.scene == bad.scene && now.scene != good.scene) {
    now.takeSceneFrom(good);
    now.restarts = good.restarts;
    orderCatchUp({});
  }
  if (now.scene != good.scene) return;
  const auto takeBackOne = [&](auto Controls::*choice) {
    if (now.*choice == bad.*choice) now.*choice = good.*choice;
  };
  takeBackOne(&Controls::settings);
  takeBackOne(&Controls::view);
  takeBackOne(&Controls::seed);
  takeBackOne(&Controls::restarts);
  takeBackOne(&Controls::device);
  takeBackOne(&Controls::transport);
  takeBackOne(&Controls::renderer);

  Controls atGoodSize = bad;
  atGoodSize.size = good.size;
  if (bad.size != good.size && differOnlyInPointer(atGoodSize, good))
    refusedSize_ = {good.scene, bad.size, good.size};
}

void Playback::submit() {
  RenderRequest admitted = request;
  if (refusedSize_ && refusedSize_->scene == controls().scene && refusedSize_->refused == controls().size)
    admitted.controls.size = refusedSize_->kept;
  renderer.submit(admitted);
}

Value Playback::valueOf(const ParamSpec& param) const {
  const Controls& wanted = request.controls;
  if (const auto setting = wanted.settings.find(param.name); setting != wanted.settings.end())
    return param.parse(setting->second);
  const Configuration* playing = status.configuration.get();
  if (playing && playing->controls.scene == wanted.scene) return playing->parameters.at(param.name);
  return defaultOf(param);
}

Value Playback::defaultOf(const ParamSpec& param) const {
  return isLoading() || !playing() ? param.defaultFor(allDevices().at(controls().device).isCpu())
                                   : status.configuration->defaultOf(param);
}

const ParamSpec* Playback::pointList() const {
  const auto found = std::ranges::find(spec().params, ParamType::Points, &ParamSpec::type);
  return found == spec().params.end() ? nullptr : &*found;
}

void Playback::play(const Controls& next) {
  if (std::exchange(haltedScene_, nullptr)) request.paused = false;
  request.controls = next;
}

void Playback::catchUpWith(const Preset& preset) {
  request.paused = false;
  orderCatchUp(preset);
}

void Playback::orderCatchUp(const Preset& preset) {
  request.catchUpSnapshot = preset.snapshot.empty() ? "" : preset.resolve(preset.snapshot);
  request.catchUpLoads = loadsOf(preset);
  request.catchUpFrames = preset.frames.value_or(0);
}

void Playback::set(const std::string& name, const std::string& text) {
  notices_.attempt([&] { controls().set(name, text); });
}

void Playback::chooseDevice(std::size_t index) {
  if (status.configuration && status.configuration->controls.scene == controls().scene)
    pinDeviceDefaults(*status.configuration, controls().settings);
  controls().device = index;
  // The new device may not share, and the choice of device is the newer wish.
  if (controls().transport == TransportChoice::Shared) controls().transport = TransportChoice::Auto;
}

void Playback::step() {
  request.paused = true;
  ++request.steps;
}

void Playback::restart() {
  if (isHalted()) request.paused = false;
  orderCatchUp({});
  ++controls().restarts;
}

}  // namespace ks
