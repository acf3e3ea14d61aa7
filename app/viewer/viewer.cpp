#include "viewer/viewer.h"

#include <cstdlib>
#include <thread>

#include "opencl/quirks.h"
#include "platform/signals.h"
#include "runtime/presets.h"
#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"
#include "viewer/placement.h"
#include "viewer/scene_input.h"

namespace ks {
namespace {

constexpr double kFrameSeconds = 1.0 / 60;
constexpr double kIdleSeconds = 0.04;  // how often files are checked while nothing else happens
constexpr double kLivelyMs = 600;      // how long after input the panels keep redrawing

const Device* deviceToShareWith(const Controls& controls) {
  return controls.transport == TransportChoice::Copy ? nullptr : &allDevices().at(controls.device);
}

// Before 3.4, GLFW is built for one window system, which its version names.
std::string_view windowSystem() {
#ifdef GLFW_PLATFORM_WAYLAND
  return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND ? "Wayland" : "";
#else
  return glfwGetVersionString();
#endif
}

double refreshIntervalMs() {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  const GLFWvidmode* mode = monitor ? glfwGetVideoMode(monitor) : nullptr;
  return mode && mode->refreshRate > 0 ? 1000.0 / mode->refreshRate : 1000 * kFrameSeconds;
}

// A counted run would end at the first failure, so it tries the answer before it begins.
void openAnswerIfItRuns(const WindowRequest& request, const std::string& program, Controls& controls) {
  const Workbook workbook(Course(request.lesson->course), request.lesson->answers);
  const Lesson& lesson = workbook.course().find(std::to_string(request.lesson->number));
  try {
    Controls answer = controls;
    answer.open(loadScene(workbook.answerPath(lesson).string()));
    Worker({.program = program})
        .call(TryControls{answer}, {.kernelSeconds = request.timeout.value_or(HostOptions().userSeconds)});
    controls = answer;
  } catch (const std::runtime_error&) {
    // The lesson opens all the same, and shows why.
  }
}

Controls sizedTo(Size pixels, Controls controls) {
  if (pixels.pixels() > 0) controls.size = pixels;
  return controls;
}

}  // namespace

Viewer::Opening Viewer::chooseOpening(const WindowRequest& request, const std::string& program) {
  Opening opening{request.plan.controls};
  Controls& controls = opening.controls;
  if (request.tour) applyPreset(tourStops().at(0), controls);
  if (request.lesson) controls.open(blankScene());
  if (request.lesson && request.plan.endFrame) openAnswerIfItRuns(request, program, controls);
  if (request.plan.endFrame || request.tour) return opening;
  opening.crashedScene = CrashMarker::takeLeftover();
  if (opening.crashedScene == controls.scene->reference()) controls.open(loadScene(kFirstScene));

  return opening;
}

Viewer::Viewer(const WindowRequest& request, const std::string& program)
    : request_(request),
      opening_(chooseOpening(request, program)),
      window_(request.sizeWasGiven || request.plan.endFrame ? opening_.controls.size
                                                            : settingsFile_.loaded().window,
              request.sizeWasGiven || request.plan.endFrame, deviceToShareWith(opening_.controls)),
      gui_(window_),
      mailbox_(glfwPostEmptyEvent),
      surface_(window_.renderContext(), mailbox_),
      workspace_(request, sizedTo(window_.framebufferSize(), opening_.controls), surface_, program) {
  workspace_.ui.settings = settingsFile_.loaded();
  workspace_.crashedScene = opening_.crashedScene;
  if (!request.plan.endFrame && !request.tour) workspace_.leftovers = Draft::leftovers();
  if (settingsFile_.damage()) workspace_.notices.add(noticeOf(*settingsFile_.damage()));
  if (keepsPlace()) {
    if (request.asksAboutInput)
      workspace_.open(request.input);
    else if (!request.input.empty() && !isPackedScene(request.input))
      workspace_.remember(request.input);
    if (request.input.empty() || request.asksAboutInput) workspace_.toResume = lastWork();
  }
  if (request.lesson) workspace_.course.open(*request.lesson);
  if (request.tour) tour_.emplace(request.tourSeconds);
  // A counted run is a measurement, which the monitor's rate must not cap.
  const bool keepsOwnPace = quirks::swapStallsWhileHidden(windowSystem());
  glfwSwapInterval(request.plan.endFrame || keepsOwnPace ? 0 : 1);
  if (!request.plan.endFrame && keepsOwnPace) shortestFrameMs_ = refreshIntervalMs();
  // A file that does not compile ends the program with a message, and no window should flash up first.
  if (opening_.controls.scene->file().embedded || request.plan.endFrame) showWindow();
  if (!request.lesson) return;
  // The layout gives the size at which the answer is to be tried.
  drawFrame();
  workspace_.playback.controls() = sizedTo(viewport().size, workspace_.playback.controls());
}

bool Viewer::keepsPlace() const {
  return !request_.plan.endFrame && !request_.tour && !request_.lesson;
}

void Viewer::showWindow() {
  if (!std::exchange(isShown_, true)) glfwShowWindow(window_.handle());
}

Viewport Viewer::viewport() const {
  return workspace_.ui.viewport.value_or(Viewport{.size = window_.framebufferSize()});
}

bool Viewer::tick() {
  std::this_thread::sleep_for(
      std::chrono::duration<double, std::milli>(shortestFrameMs_ - sinceDrawn_.elapsedMs()));
  const bool isLively = sinceInput_.elapsedMs() < kLivelyMs;
  if (mailbox_.hasMail() || gui_.hasEvents())
    glfwPollEvents();
  else
    glfwWaitEventsTimeout(isLively ? std::max(0.001, kFrameSeconds - sinceDrawn_.elapsedMs() / 1000)
                                   : kIdleSeconds);
  if (workspace_.playback.renderer.hasEnded()) return false;
  if (gui_.hasEvents() || workspace_.navigator.isFlying() || workspace_.navigator.isSearching() ||
      workspace_.animator.isPlaying)
    sinceInput_ = {};

  const bool hasPicture = mailbox_.collect();
  if (hasPicture) {
    ++picturesShown_;
    workspace_.playback.renderer.pictureTaken();
  }
  const bool hasNews = workspace_.update();
  if (workspace_.playback.isLoading() && !isShown_) return true;
  showWindow();
  if (tour_) tour_->update(workspace_);
  const bool isDue = sinceDrawn_.elapsedMs() > (isLively ? 1000 * kFrameSeconds - 1 : 500);
  const bool isWaiting = workspace_.playback.renderer.isBusy() || workspace_.hardware.coming.valid() ||
                         ImGui::GetIO().WantTextInput;
  // While pictures flow, news rides along with the next one.
  const bool newsCannotWait =
      hasNews && (!workspace_.playback.renderer.isBusy() || sinceDrawn_.elapsedMs() > 50);
  if (hasPicture || gui_.hasEvents() || newsCannotWait || (isDue && (isLively || isWaiting))) {
    if (newsCannotWait)
      sinceInput_ = {};  // a panel whose contents changed takes more than one draw to resize
    const Stopwatch drawing;
    sinceDrawn_ = {};
    drawFrame();
    const double drawMs = drawing.elapsedMs();
    glfwSwapBuffers(window_.handle());
    if (firstPictureMs_) {
      ++draws_;
      spentMs_["panel"] += drawMs;
      spentMs_["swap"] += drawing.elapsedMs() - drawMs;
    } else if (hasPicture) {
      firstPictureMs_ = nowMs() - programStartMs();
    }
  }
  window_.setFullScreen(workspace_.ui.wantsFullScreen);
  workspace_.playback.controls() = sizedTo(viewport().size, workspace_.playback.controls());
  workspace_.submit();
  workspace_.ui.wantsToQuit |= glfwWindowShouldClose(window_.handle()) != 0;
  glfwSetWindowShouldClose(window_.handle(), GLFW_FALSE);
  return !workspace_.ui.wantsToQuit || workspace_.exports.job;
}

void Viewer::drawFrame() {
  const FrameInput& input = workspace_.input = gui_.beginFrame(workspace_.ui.settings.textScale);
  handleKeys(workspace_, input);
  const bool isFlying = handleFlying(workspace_, input);
  if (isFlying) sinceInput_ = {};
  // --mouse holds the pointer where it says.
  if (request_.plan.controls.pointer.buttons == 0)
    handlePointer(workspace_, window_.framebufferSize(), isFlying);
  handleSceneKeys(workspace_);
  if (tour_ && !workspace_.ui.wantsFullScreen) workspace_.ui.wantsToQuit = true;
  const Stopwatch layingOut;
  drawPanels(workspace_);
  if (firstPictureMs_) spentMs_["widgets"] += layingOut.elapsedMs();
  if (tour_) tour_->drawCaption();
  workspace_.submit();
  drawPicture();
  Gui::draw();
  ui::publishWidgets();
  const std::string& subject = workspace_.course.classroom ? workspace_.course.classroom->lesson().text.title
                                                           : workspace_.playback.controls().scene->name;
  if (const std::string title = subject + " - Kernelscope"; std::exchange(title_, title) != title) {
    glfwSetWindowTitle(window_.handle(), title.c_str());
  }
}

void Viewer::drawPicture() const {
  const Size window = window_.framebufferSize();
  const FinishedPicture& picture = mailbox_.shown();
  const Size size = picture.framing.size;
  const Viewport area = stageOf(workspace_.ui, window);
  const Controls& wanted = workspace_.playback.controls();
  // While a scene compiles, the last one's picture must not pass for its own.
  const bool isOfThisScene = picture.texture && picture.framing.scene == wanted.scene->name;
  if (size != window || area.size != window || workspace_.playback.hasOwnSize() || !isOfThisScene) {
    glClearColor(0.03F, 0.035F, 0.05F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
  }
  if (!isOfThisScene || window.pixels() == 0) return;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, pictureSource_.id());
  glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture.texture->id(), 0);
  const bool hasOwnSize = workspace_.playback.hasOwnSize();
  const Size whole = hasOwnSize ? size : viewport().size;
  const Placement frame = placeOnStage(whole, hasOwnSize, workspace_.ui, window);
  const auto blit = [&](const Placement& inWhole) {
    const Placement place = within(frame, inWhole);
    const bool showsPixels =
        place.scale == 1 || (hasOwnSize && place.scale > 2 && workspace_.ui.photoZoom.factor > 1);
    const glm::dvec2 corner = place.corner;
    const glm::ivec2 first = glm::round(corner);
    const glm::ivec2 last = glm::round(corner + glm::dvec2(size.width, size.height) * place.scale);
    // The texture's first row is the picture's top; GL's is the window's bottom.
    glBlitFramebuffer(0, 0, size.width, size.height, first.x, window.height - first.y, last.x,
                      window.height - last.y, GL_COLOR_BUFFER_BIT, showsPixels ? GL_NEAREST : GL_LINEAR);
  };
  glEnable(GL_SCISSOR_TEST);
  const glm::ivec2 low = glm::max(glm::ivec2(glm::round(frame.corner)), area.corner);
  const glm::ivec2 high =
      glm::min(glm::ivec2(glm::round(frame.corner + frame.scale * glm::dvec2(whole.width, whole.height))),
               area.corner + glm::ivec2(area.size.width, area.size.height));
  glScissor(low.x, window.height - high.y, std::max(0, high.x - low.x), std::max(0, high.y - low.y));
  blit(fitInto(size, whole));
  // Until the picture of the new view arrives, the old one follows the pointer.
  const bool sameScene = workspace_.playback.status.configuration &&
                         workspace_.playback.status.configuration->controls.scene == wanted.scene;
  if (sameScene && !workspace_.playback.status.usage.moves && !request_.plan.changesSettings() &&
      picture.framing.view != wanted.view) {
    if (const auto place = reproject(picture.framing, wanted.view, whole)) blit(*place);
  }
  glDisable(GL_SCISSOR_TEST);
  glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
}

Bitmap Viewer::screenshot() {
  // ImGui sizes a new window on one frame and shows it on the next.
  for (int i = 0; i < 3; ++i) drawFrame();
  return window_.capture();
}

RunSummary Viewer::finish() {
  constexpr double kPatienceSeconds = 2;
  if (!request_.plan.endFrame) {
    if (!request_.sizeWasGiven && !window_.isFullScreen()) {
      const Size pixels = window_.framebufferSize();
      const float scale = std::max(1.0F, window_.contentScale());
      workspace_.ui.settings.window = {std::max(320, static_cast<int>(pixels.width / scale)),
                                       std::max(200, static_cast<int>(pixels.height / scale))};
    }
    settingsFile_.save(workspace_.ui.settings);
    workspace_.exports.job.reset();
    workspace_.exports.keepUnsavedKeys();
  }
  // An offer that is still open stays for next time.
  if (keepsPlace() && !workspace_.toResume && !workspace_.course.classroom &&
      !workspace_.playback.renderer.hasEnded()) {
    workspace_.exports.saveForNextTime();
  }
  workspace_.playback.renderer.stop();
  const bool hasFilesToWrite = !workspace_.playback.request.recordTo.empty() ||
                               workspace_.playback.renderer.hasSavesPending() || request_.plan.endFrame ||
                               request_.plan.readsLastFrame() || !request_.plan.trace.empty() ||
                               request_.wantsSummary;
  if (!hasFilesToWrite && !workspace_.playback.renderer.hasEnded(kPatienceSeconds)) {
    // In this process neither a kernel nor a compiler can be stopped, and nothing that they would give is
    // wanted any more.
    workspace_.editor.code.rescueAllEdits();
    workspace_.editor.races.cancel();
    workspace_.course.classroom.reset();
    workspace_.crashMarker.set("");
    endAtOnce(0);
  }
  RunSummary summary = workspace_.playback.renderer.result();
  if (mailbox_.collect()) ++picturesShown_;
  workspace_.update();
  while (request_.plan.endFrame && workspace_.course.classroom && workspace_.course.classroom->isChecking()) {
    glfwWaitEventsTimeout(kIdleSeconds);
    workspace_.update();
  }
  if (!request_.plan.screenshot.empty()) {
    if (!workspace_.playback.playing())
      throw std::runtime_error("the window was closed with no scene playing");
    const Preset preset = workspace_.playback.renderer.presetOf(workspace_.playback.status);
    writePng(request_.plan.screenshot, screenshot(), formatPresetIn(request_.plan.screenshot, preset));
  }
  summary.firstFrameMs = firstPictureMs_.value_or(summary.firstFrameMs);
  for (const auto& [name, ms] : spentMs_) summary.windowMs[name] = ms / draws_;
  summary.framesShown = picturesShown_;
  return summary;
}

}  // namespace ks
