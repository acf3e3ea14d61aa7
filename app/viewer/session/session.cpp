#include "viewer/session/session.h"

#include "base/text.h"
#include "runtime/open_input.h"
#include "viewer/session/thumbnails.h"

namespace ks {
namespace {

HostOptions hostOptionsFor(const WindowRequest& request, const std::string& program) {
  HostOptions options{.program = program,
                      .recovers = !request.plan.endFrame,
                      .savesState = !request.plan.saveState.empty() || !request.plan.dumps.empty()};
  if (request.plan.endFrame)
    options.userSeconds = options.shippedSeconds = request.timeout.value_or(kNoTimeLimit);
  options.userSeconds = request.timeout.value_or(options.userSeconds);
  return options;
}

CheckOptions checkOptionsFor(const WindowRequest& request, const std::string& program) {
  CheckOptions options{.program = program};
  options.seconds = request.timeout.value_or(options.seconds);
  return options;
}

}  // namespace

Session::Session(const WindowRequest& request, const Controls& first, Surface& surface,
                 const std::string& program)
    : ui{.tool = request.showProfiler ? Tool::Profiler : Tool::None,
         .showsPanel = request.showPanel,
         .wantsFullScreen = request.fullScreen},
      playback(
          surface, hostOptionsFor(request, program), request.plan,
          {.controls = first, .catchUpLoads = request.catchUpLoads, .catchUpFrames = request.catchUpFrames},
          notices),
      exports(playback, animator, notices, program),
      editor(checkOptionsFor(request, program), notices),
      course(checkOptionsFor(request, program), playback, editor, ui, notices),
      isCounted_(request.plan.endFrame) {
  editor.code.follow(*first.scene);
  if (!isCounted_) play(first);
  animator.open(request.animation, !request.plan.resumes);
  ui.showsTimeline = animator.hasKeys();
  for (const Diagnostic& warning : request.warnings) notices.add(noticeOf(warning));
}

// The renderer's last errands may call on the other parts.
Session::~Session() {
  playback.renderer.stopAndWait();
}

bool Session::update() {
  if (course.classroom && animator.hasKeys()) {
    exports.keepUnsavedKeys();
    animator.open({}, false);
  }
  const std::vector<Diagnostic> problemsBefore = editor.code.problems;
  // What stopped the scene is past once the user has it go on.
  if (wasHalted_ && !playback.isHalted()) editor.code.problems.clear();
  const Playback::Update heard = playback.update();
  wasHalted_ = playback.isHalted();
  if (heard.codeFailure) blameCode(*heard.codeFailure);
  reload();
  const std::vector<Diagnostic>& problems = editor.code.problems;
  if (problems != problemsBefore && !editor.offeredLines().empty()) ui.show(Tool::Editor);
  if (problems != problemsBefore && !problems.empty() && !ui.isShown(Tool::Editor))
    notices.add(noticeOf(problems.front()));

  // It would cover the editor's own word on it.
  if (!problems.empty() && ui.isShown(Tool::Editor)) notices.drop(noticeOf(problems.front()));
  for (Notice& notice : std::exchange(editor.code.notices, {})) notices.add(std::move(notice));

  bool hasNews = heard.hasNews || problems != problemsBefore;
  hasNews |= editor.races.update(editor.code.documents);
  hasNews |= editor.scope.update(playback);
  hasNews |= course.update();
  hasNews |= inspector.update(playback, ui.isShown(Tool::Inspector), heard.frames > 0, ui.pixelUnderPointer);
  if (const auto element = std::exchange(inspector.clicked, std::nullopt); element && inspector.shown) {
    editor.scope.stepInto(playback, inspector.shown->query.buffer, *element);
    ui.show(Tool::Editor);
  }
  hasNews |= exports.update();
  hasNews |= animate(heard.frames);
  if (!ui.showsGallery) pictureToPassOn_.clear();
  if (history.canUndo()) toResume.reset();  // the user has begun something else
  notices.attempt([&] {
    if (auto notice = navigator.update(playback)) notices.add(std::move(*notice));
  });
  // Only code that runs in this process can take it down.
  const Controls* playing = playback.playing();
  const bool isAtRisk = !isCounted_ && playing && playback.status.transport == Transport::Shared &&
                        !playing->scene->file().embedded;
  crashMarker.set(isAtRisk ? playing->scene->reference() : "");
  return notices.dropStale() || hasNews;
}

void Session::submit() {
  playback.request.isFragile = course.classroom != nullptr;
  playback.request.expectsEdits |=
      !isCounted_ && (ui.tool == Tool::Editor || !playback.controls().scene->file().embedded);
  playback.submit();
}

void Session::reload() {
  if (course.classroom && crashedScene == course.classroom->answerPath()) {
    editor.code.hold(*std::exchange(crashedScene, std::nullopt));
    notices.add(
        {"Kernelscope stopped while it was running this answer, so it waits until you save it again", true});
  }
  if (const std::optional<Controls> edited = editor.code.poll(playback.controls())) play(*edited);
}

void Session::blameCode(const RenderNews::Failure& failure) {
  const Scene& playing = *playback.controls().scene;
  const Scene& failed = *failure.controls.scene;
  if (!failed.file().embedded)
    return editor.code.noteFailure(failure.diagnostics, playing.name == failed.name);
  // There is no mending a shipped scene that does not suit this device.
  notices.add(noticeOf(failure.diagnostics.front()));
  if (&playing != &failed) editor.code.follow(playing);
}

// ---- Undo, and the timeline

Choices Session::choices() const {
  const Controls& controls = playback.controls();
  return {controls.settings, controls.view, controls.seed, animator.animation};
}

void Session::travelTo(const std::optional<Choices>& past) {
  if (!past) return;
  navigator.cancel();
  Controls& controls = playback.controls();
  controls.settings = past->settings;
  controls.seed = past->seed;
  animator.animation = past->animation;
  animator.isPlaying = false;
  // The code may have been edited since.
  if (past->view.kind == controls.view.kind && past->view.deep == controls.view.deep)
    controls.view = past->view;
  dropInvalidSettings(playback.spec().params, controls.settings);
  animator.dropUnfitTracks(controls);
  history.absorb(choices());
}

bool Session::animate(std::size_t framesHeard) {
  constexpr double kLongestStep = 0.25;
  const double elapsed = std::min(std::exchange(sinceAnimated_, {}).elapsedMs() / 1000, kLongestStep);
  // A recording keeps its own time, a frame at a time.
  const double seconds = playback.isLoading() || playback.request.paused ? 0
                         : playback.request.recordTo.empty()             ? elapsed
                                                                         : kFixedDt * framesHeard;
  history.note(choices(), ui.isPointerHeld || navigator.isFlying(), nowMs());
  try {
    if (animator.advance(seconds, playback.controls())) history.absorb(choices());
  } catch (const InputError& error) {
    animator.isPlaying = false;
    notices.add(noticeOf(error));
  }
  return animator.isPlaying;
}

void Session::play(const Controls& next) {
  navigator.cancel();
  const bool isSameScene = next.scene->name == playback.controls().scene->name;
  Animator fitted = animator;
  fitted.dropUnfitTracks(next);
  const bool losesKeys = fitted.animation != animator.animation;
  if (losesKeys || !isSameScene) exports.keepUnsavedKeys();
  if (losesKeys) notices.add({"The code no longer takes some keys, so they have left the timeline", true});
  animator.animation = fitted.animation;
  playback.play(next);
  if (!isSameScene) history.clear();
  if (!exports.hasThumbnailOrderFor(next.scene) && !next.scene->file().embedded &&
      (isOwnGalleryFile(next.scene->reference()) ||
       std::ranges::count(ui.settings.recent, next.scene->reference()) > 0))
    exports.orderThumbnail(next.scene->reference(), next);
}

// ---- What an earlier run left behind

void Session::resume() {
  notices.attempt([&] {
    if (tryToOpen(openInput(toResume.value().string()))) animator.open(animator.animation, false);
  });
}

void Session::editCrashedScene() {
  course.leave();
  notices.attempt([&] { editor.code.hold(std::exchange(crashedScene, std::nullopt).value()); });
  ui.show(Tool::Editor);
}

// Of two drafts of one file, the older waits for its own offer.
std::vector<std::shared_ptr<Draft>> Session::takeDraftsOnOffer() {
  const std::string scene = leftovers.at(0)->scene();
  std::vector<std::shared_ptr<Draft>> taken;
  for (auto draft = leftovers.begin(); draft != leftovers.end();) {
    const bool belongs =
        (*draft)->scene() == scene && std::ranges::count(taken, (*draft)->file(), &Draft::file) == 0;
    if (belongs) taken.push_back(*draft);
    draft = belongs ? leftovers.erase(draft) : draft + 1;
  }
  return taken;
}

void Session::restoreDrafts() {
  const std::vector<std::shared_ptr<Draft>> drafts = takeDraftsOnOffer();
  const std::string& scene = drafts.front()->scene();
  if (crashedScene == scene) crashedScene.reset();
  notices.attempt([&] {
    if (editor.code.sceneReference() != scene) {
      course.leave();
      // A user's own code may be what ended that run, so it waits until it is saved.
      if (hasSuffix(scene, ".cl") || hasSuffix(scene, ".c"))
        editor.code.hold(scene);
      else
        open(Preset{.scene = scene});
    }
    if (editor.code.sceneReference() != scene) return;
    for (const auto& draft : drafts) editor.code.restore(draft);
    editor.reveal({drafts.front()->file(), 1});
    ui.show(Tool::Editor);
  });
}

void Session::dismissDrafts() {
  for (const auto& draft : takeDraftsOnOffer()) draft->dismiss();
}

}  // namespace ks
