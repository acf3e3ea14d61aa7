#include "viewer/lab.h"

#include <unistd.h>

#include "base/text.h"
#include "inputs/deep/location.h"
#include "inputs/npy.h"
#include "inputs/open_input.h"
#include "runtime/presets.h"

namespace ks {

Lab::Lab(const WindowRequest& options, const Controls& first, GLFWwindow* renderContext,
         PictureMailbox& mailbox, const std::string& program)
    : request{.controls = first, .catchUpFrames = options.catchUpFrames},
      code(program, options.trialSeconds),
      showsPanel(options.showPanel),
      wantsFullScreen(options.fullScreen),
      tool(options.showProfiler ? Tool::Profiler : Tool::None),
      renderer(renderContext, mailbox, options.plan, request),
      answerGate_(program, options.trialSeconds) {
  checkOptions_.program = program;
  checkOptions_.seconds = options.trialSeconds;
  code.follow(*first.scene);
  if (!options.plan.endFrame) play(first);
  for (const Diagnostic& warning : options.warnings) notify(noticeOf(warning));
}

bool Lab::update() {
  const bool wasTrying = code.isTrying();
  const std::vector<Diagnostic> problemsBefore = code.problems;
  if (auto passed = code.poll(controls())) passed_ = std::move(passed);
  bool hasVerdict = races.update(code.documents);
  if (classroom) {
    hasVerdict |= classroom->update(controls().device);
    for (const Diagnostic& warning : classroom->workbook.takeWarnings()) notify(noticeOf(warning));
  }
  playWhenSafe();
  const bool isOnDisk = code.problems.empty() && !code.isTrying() && !passed_;
  for (const Diagnostic& problem : answerGate_.update(controls(), isOnDisk)) {
    notify({"That change was not made, because with it " + problem.message, true});
    hasVerdict = true;
  }
  if (problemsBefore != code.problems && !code.problems.empty() && tool != Tool::Editor && !classroom)
    notify(noticeOf(code.problems.front()));
  for (Notice& notice : std::exchange(code.notices, {})) notify(std::move(notice));

  RenderNews news = renderer.takeNews();
  const bool any = news.status || !news.failures.empty() || !news.notices.empty() ||
                   wasTrying != code.isTrying() || problemsBefore != code.problems;
  hear(std::move(news));
  const bool hasInspection = isReady(inspector.coming);
  updateInspector();
  attempt([&] {
    if (auto notice = navigator.update(controls(), renderer)) notify(std::move(*notice));
  });
  return std::erase_if(notices, [](const Notice& notice) { return notice.isStale(); }) > 0 || any ||
         hasInspection || hasVerdict;
}

// A trial can survive a stray write that would take us down later. An answer's check finds those too.
void Lab::playWhenSafe() {
  if (code.isTrying() || !code.problems.empty()) passed_.reset();
  if (!passed_ || (classroom && (classroom->isChecking() || classroom->answerIsDangerous()))) return;
  Controls next = controls();
  if (passed_->isReload)
    replaceScene(next, passed_->controls.scene);
  else
    next.takeSceneFrom(passed_->controls);
  if (classroom) answerGate_.guard(passed_->controls);
  passed_.reset();
  play(next);
}

void Lab::submit() {
  RenderRequest admitted = request;
  admitted.controls = answerGate_.admit(request.controls);
  renderer.submit(admitted);
}

void Lab::hear(RenderNews news) {
  if (news.status) {
    const Controls& now = news.status->configuration->controls;
    const Controls* before = status.configuration ? &status.configuration->controls : nullptr;
    if (before && (before->scene->name != now.scene->name || before->device != now.device)) history.clear();
    status = std::move(*news.status);
  }
  for (const RenderNews::Frame& frame : news.frames) history.add(frame, status.transport);
  inspector.isStale |= !news.frames.empty();
  for (const RenderNews::Failure& failure : news.failures) recoverFrom(failure);
  for (Notice& notice : news.notices) notify(std::move(notice));
  if (news.recordingStopped) request.recordTo.clear();
}

// Takes back what the Player refused, unless the user has already asked for something else.
void Lab::recoverFrom(const RenderNews::Failure& failure) {
  notify(noticeOf(failure.diagnostics.front()));
  if (failure.diagnostics.front().location.line > 0) code.problems = failure.diagnostics;
  if (!failure.refused || !status.configuration) return;
  const Controls& good = status.configuration->controls;
  const Controls& bad = failure.controls;
  Controls& now = controls();
  if (now.scene == bad.scene && now.scene != good.scene) {
    if (now.scene->file().embedded) code.follow(*good.scene);
    now.takeSceneFrom(good);
    now.restarts = good.restarts;
  }
  if (now.scene != good.scene) return;
  if (now.settings == bad.settings) now.settings = good.settings;
  if (now.view == bad.view) now.view = good.view;
  if (now.device == bad.device) now.device = good.device;
  if (now.transport == bad.transport) now.transport = good.transport;
  if (now.renderer == bad.renderer) now.renderer = good.renderer;
}

void Lab::updateInspector() {
  constexpr double kAskEveryMs = 150;
  if (inspector.coming.valid()) {
    if (!isReady(inspector.coming)) return;
    inspector.image.reset();
    try {
      inspector.shown = inspector.coming.get();
    } catch (const std::exception&) {
      inspector.shown.reset();  // the scene changed under the question; the next one fits
    }
  }
  if (tool != Tool::Inspector || !showsPanel || !status.configuration) return;
  InspectionQuery& query = inspector.query;
  if (!status.configuration->layouts.contains(query.buffer)) {
    const auto& buffers = status.configuration->spec().buffers;
    const auto first = std::ranges::find_if(buffers, [](const BufferSpec& buffer) { return !buffer.source; });
    query = {.buffer = first == buffers.end() ? kScreen : first->name};
  }
  query.wantsOverview = inspector.mode == InspectorState::Mode::Image;
  if (pixelUnderPointer) query.pixel = pixelUnderPointer;
  const bool isNew = inspector.shown && inspector.shown->query != query;
  if (!isNew && !(inspector.isStale && inspector.sinceAsked.elapsedMs() > kAskEveryMs)) return;
  inspector.isStale = false;
  inspector.sinceAsked = {};
  inspector.coming = renderer.ask([query](Player& player) { return inspect(player, query); });
}

Value Lab::valueOf(const ParamSpec& param) const {
  const Controls& wanted = request.controls;
  if (const auto setting = wanted.settings.find(param.name); setting != wanted.settings.end())
    return param.parse(setting->second);
  const Configuration* playing = status.configuration.get();
  if (playing && playing->controls.scene == wanted.scene) return playing->parameters.at(param.name);
  return param.defaultFor(allDevices().at(wanted.device).isCpu());
}

const ParamSpec* Lab::pointList() const {
  const auto found = std::ranges::find(spec().params, ParamType::Points, &ParamSpec::type);
  return found == spec().params.end() ? nullptr : &*found;
}

void Lab::open(const std::string& input) {
  attempt([&] {
    const Preset preset = openInput(input, controls().scene.get());
    const bool isDataForThisScene = preset.file.empty() && !preset.parameters.empty() &&
                                    preset.scene == controls().scene->reference() && preset.view.empty();
    if (!isDataForThisScene) return open(preset);
    for (const auto& [name, text] : preset.parameters) controls().set(name, text);
  });
}

void Lab::open(const Preset& preset) {
  attempt([&] {
    Controls next = controls();
    for (const Diagnostic& warning : applyPreset(preset, next)) notify(noticeOf(warning));
    // A picture stays open from one filter to the next, unless a preset says which to use.
    const auto picture = controls().settings.find("picture");
    const SceneSpec& opened = next.scene->spec;
    const ParamSpec* takesPicture = findNamed(opened.params, "picture");
    const bool isFilter =
        takesPicture && takesPicture->type == ParamType::File && !opened.screen.size.empty();
    if (isFilter && preset.file.empty() && picture != controls().settings.end())
      next.settings.insert(*picture);
    request.catchUpFrames = preset.frames.value_or(0);
    request.paused = false;
    showsGallery = false;
    editor = {};
    leaveCourse();
    if (!next.scene->file().embedded) return code.tryOut(next);
    code.follow(*next.scene);
    play(next);
  });
}

void Lab::play(const Controls& next) {
  navigator.cancel();
  crashMarker.set(next.scene->file().embedded ? "" : next.scene->reference());
  request.controls = next;
}

void Lab::set(const std::string& name, const std::string& text) {
  attempt([&] { controls().set(name, text); });
}

void Lab::chooseDevice(std::size_t index) {
  if (status.configuration && status.configuration->controls.scene == controls().scene)
    pinDeviceDefaults(*status.configuration, controls().settings);
  controls().device = index;
  // The new device may not share, and the choice of device is the newer wish.
  if (controls().transport == TransportChoice::Shared) controls().transport = TransportChoice::Auto;
}

void Lab::step() {
  request.paused = true;
  ++request.steps;
}

void Lab::restart() {
  request.catchUpFrames = 0;
  ++controls().restarts;
}

void Lab::editCrashedScene() {
  leaveCourse();
  attempt([&] { code.hold(std::exchange(crashedScene, std::nullopt).value()); });
  tool = Tool::Editor;
  showsPanel = true;
}

void Lab::saveCode() {
  attempt([&] {
    code.save();
    if (classroom) classroom->checkAgain();
  });
}

void Lab::reveal(const Location& location) {
  for (std::size_t i = 0; i < code.documents.size(); ++i) {
    const Document& document = code.documents[i];
    if (!document.isAt(location.file) || location.line < 1) continue;
    const auto lines = split(document.text, '\n');
    editor.document = i;
    editor.reveal =
        lines[std::min<std::size_t>(location.line, lines.size()) - 1].data() - document.text.data();
  }
}

void Lab::toggleRaceCheck() {
  if (races.isRunning()) return races.cancel();
  tool = Tool::Editor;
  showsPanel = true;
  attempt([&] {
    if (std::ranges::any_of(code.documents, &Document::isModified)) code.save();
    races.start(makeScene(code.documents.front().saved), controls().settings, checkOptions_);
  });
}

void Lab::savePicture() {
  attempt([&] {
    renderer.perform([path = newOutputPath(".png")](Player& player) {
      const fs::path free = unusedPath(path);  // an earlier request may have been waiting for the same name
      writePng(free, player.readPicture(), player.presetText());
      return "Saved " + free.string();
    });
  });
}

void Lab::savePreset() {
  if (!status.configuration) return;
  attempt([&] {
    const fs::path path = unusedPath(ensureFolder(userFolder(UserFolder::Data) / "presets") /
                                     (controls().scene->name + ".toml"));
    writeFile(path, formatPreset(presetOf(*status.configuration)));
    gallery.forget();
    notify({"Saved " + path.string()});
  });
}

void Lab::saveBuffer(const std::string& name) {
  attempt([&] {
    renderer.perform([name, path = newOutputPath("-" + name + ".npy")](Player& player) {
      const fs::path free = unusedPath(path);
      writeNpy(free, player.readBuffer(name));
      return "Saved " + free.string();
    });
  });
}

void Lab::saveTrace() {
  attempt([&] {
    const fs::path path = newOutputPath("-trace.json");
    writeTrace(path, history.recentFrames());
    notify({fmt::format("Saved {}; Perfetto opens it", path.string())});
  });
}

void Lab::toggleAutopilot() {
  if (controls().view.deep) navigator.toggleAutopilot();
}

void Lab::seekMinibrot() {
  if (!status.configuration || !status.configuration->controls.view.deep) return;
  Configuration wanted = *status.configuration;
  if (wanted.controls.scene == controls().scene) wanted.controls.view = controls().view;
  navigator.seekMinibrot(wanted);
}

void Lab::saveLocation(const std::string& ending) {
  if (!status.configuration || !status.configuration->controls.view.deep) return;
  attempt([&] {
    const fs::path path = newOutputPath(ending);
    writeLocation(path, status.configuration->controls.view, status.configuration->parameters, canvas());
    notify({"Saved " + path.string()});
  });
}

void Lab::toggleRecording() {
  attempt([&] { request.recordTo = request.recordTo.empty() ? newOutputPath(".mp4") : fs::path(); });
}

std::string Lab::renderCommandLine() const {
  if (!status.configuration) return "";
  Preset preset = presetOfPicture(*status.configuration, status.usage.moves ? status.framesRun : 1,
                                  status.samples, status.meanDt);
  if (!status.usage.takesPointer()) preset.hover.reset();
  return commandLineFor(preset, *status.configuration->controls.scene);
}

void Lab::toggle(Tool chosen) {
  tool = tool == chosen && showsPanel ? Tool::None : chosen;
  showsPanel = true;
}

void Lab::notify(Notice notice) {
  constexpr std::size_t kMostNotices = 4;
  std::erase_if(notices, [&](const Notice& shown) { return shown.text == notice.text; });
  if (notices.size() == kMostNotices) notices.pop_front();
  notices.push_back(std::move(notice));
}

fs::path Lab::newOutputPath(const std::string& ending) const {
  const fs::path folder =
      access(".", W_OK) == 0 ? fs::current_path() : ensureFolder(userFolder(UserFolder::Data) / "saved");
  return unusedPath(folder, request.controls.scene->name, ending);
}

}  // namespace ks
