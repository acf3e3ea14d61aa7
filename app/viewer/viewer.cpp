#include "viewer/viewer.h"

#include <cstdlib>

#include "runtime/presets.h"
#include "runtime/trial.h"
#include "viewer/panels/panels.h"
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

// A counted run cannot wait for a trial once it has begun.
void openAnswerIfItRuns(const WindowRequest& request, const std::string& program, Controls& controls) {
  const Workbook workbook(Course(request.lesson->course), request.lesson->answers);
  const Lesson& lesson = workbook.course().find(std::to_string(request.lesson->number));
  try {
    Controls answer = controls;
    answer.open(loadScene(workbook.answerPath(lesson)));
    if (tryInChildProcess(program, answer, request.trialSeconds).empty()) controls = answer;
  } catch (const InputError&) {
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
  if (controls.scene->file().embedded) return opening;
  if (auto problems = tryInChildProcess(program, controls, request.trialSeconds); !problems.empty())
    throw InputError(std::move(problems));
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
      lab_(request, sizedTo(window_.framebufferSize(), opening_.controls), window_.renderContext(), mailbox_,
           program) {
  lab_.settings = settingsFile_.loaded();
  lab_.crashedScene = opening_.crashedScene;
  if (settingsFile_.damage()) lab_.notify(noticeOf(*settingsFile_.damage()));
  if (request.lesson) lab_.openCourse(*request.lesson);
  if (request.tour) tour_.emplace(request.tourSeconds);
  // A counted run is a measurement, which the monitor's rate must not cap.
  glfwSwapInterval(request.plan.endFrame ? 0 : 1);
  glfwShowWindow(window_.handle());
  if (!request.lesson) return;
  // The layout gives the size at which the answer is to be tried.
  drawFrame();
  lab_.controls() = sizedTo(stage().size, lab_.controls());
}

Stage Viewer::stage() const {
  return lab_.stage.value_or(Stage{.size = window_.framebufferSize()});
}

bool Viewer::tick() {
  const bool isLively = sinceInput_.elapsedMs() < kLivelyMs;
  if (mailbox_.hasMail() || gui_.hasEvents())
    glfwPollEvents();
  else
    glfwWaitEventsTimeout(isLively ? std::max(0.001, kFrameSeconds - sinceDrawn_.elapsedMs() / 1000)
                                   : kIdleSeconds);
  if (lab_.renderer.hasEnded()) return false;
  if (gui_.hasEvents() || lab_.navigator.isFlying() || lab_.navigator.isSearching()) sinceInput_ = {};

  const bool hasPicture = mailbox_.collect();
  if (hasPicture) {
    ++picturesShown_;
    lab_.renderer.pictureTaken();
  }
  const bool hasNews = lab_.update();
  if (tour_) tour_->update(lab_);
  const bool isDue = sinceDrawn_.elapsedMs() > (isLively ? 1000 * kFrameSeconds - 1 : 500);
  const bool isWaiting = lab_.renderer.isBusy() || lab_.code.isTrying() || lab_.hardware.coming.valid() ||
                         ImGui::GetIO().WantTextInput;
  // While pictures flow, news rides along with the next one.
  const bool newsCannotWait = hasNews && (!lab_.renderer.isBusy() || sinceDrawn_.elapsedMs() > 50);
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
      firstPictureMs_ = sinceProgramStartMs();
    }
  }
  window_.setFullScreen(lab_.wantsFullScreen);
  lab_.controls() = sizedTo(stage().size, lab_.controls());
  lab_.submit();
  return !lab_.wantsToQuit && !glfwWindowShouldClose(window_.handle());
}

void Viewer::drawFrame() {
  const FrameInput input = gui_.beginFrame(lab_.settings.textScale);
  handleKeys(lab_, input);
  // --mouse holds the pointer where it says.
  if (request_.plan.controls.pointer.buttons == 0) handlePointer(lab_);
  if (tour_ && !lab_.wantsFullScreen) lab_.wantsToQuit = true;
  drawPanels(lab_);
  if (tour_) tour_->drawCaption();
  lab_.submit();
  drawPicture();
  Gui::draw();
  const std::string& subject =
      lab_.classroom ? lab_.classroom->lesson().text.title : lab_.controls().scene->name;
  if (const std::string title = subject + " - Kernelscope"; std::exchange(title_, title) != title) {
    glfwSetWindowTitle(window_.handle(), title.c_str());
  }
}

void Viewer::drawPicture() const {
  const Size window = window_.framebufferSize();
  const FinishedPicture& picture = mailbox_.shown();
  const Size size = picture.framing.size;
  const Stage area = stage();
  if (size != window || lab_.stage) {
    glClearColor(0.03F, 0.035F, 0.05F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
  }
  if (!picture.texture || window.pixels() == 0) return;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, pictureSource_.id());
  glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture.texture->id(), 0);
  const auto blit = [&](const Placement& place) {
    const glm::dvec2 corner = glm::dvec2(area.corner) + place.corner;
    const glm::ivec2 first = glm::round(corner);
    const glm::ivec2 last = glm::round(corner + glm::dvec2(size.width, size.height) * place.scale);
    // The texture's first row is the picture's top; GL's is the window's bottom.
    glBlitFramebuffer(0, 0, size.width, size.height, first.x, window.height - first.y, last.x,
                      window.height - last.y, GL_COLOR_BUFFER_BIT, place.scale == 1 ? GL_NEAREST : GL_LINEAR);
  };
  glEnable(GL_SCISSOR_TEST);
  glScissor(area.corner.x, window.height - area.corner.y - area.size.height, area.size.width,
            area.size.height);
  blit(fitInto(size, area.size));
  // Until the picture of the new view arrives, the old one follows the pointer.
  const Controls& wanted = lab_.request.controls;
  const bool sameScene =
      lab_.status.configuration && lab_.status.configuration->controls.scene == wanted.scene;
  if (sameScene && !lab_.status.usage.moves && request_.plan.sweeps.empty() &&
      picture.framing.view != wanted.view) {
    if (const auto place = reproject(picture.framing, wanted.view, area.size)) blit(*place);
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
      lab_.settings.window = {std::max(320, static_cast<int>(pixels.width / scale)),
                              std::max(200, static_cast<int>(pixels.height / scale))};
    }
    settingsFile_.save(lab_.settings);
  }
  lab_.renderer.stop();
  const bool hasFilesToWrite = !lab_.request.recordTo.empty() || lab_.renderer.hasSavesPending() ||
                               request_.plan.endFrame || !request_.plan.dumps.empty() ||
                               !request_.plan.screenshot.empty() || !request_.plan.trace.empty() ||
                               request_.wantsSummary;
  if (!hasFilesToWrite && !lab_.renderer.hasEnded(kPatienceSeconds)) {
    // Neither a kernel nor a compiler can be stopped, and nothing that they would give is wanted any more.
    lab_.code.rescueAllEdits();
    lab_.races.cancel();
    lab_.classroom.reset();
    lab_.crashMarker.set("");
    std::_Exit(0);
  }
  RunSummary summary = lab_.renderer.result();
  if (mailbox_.collect()) ++picturesShown_;
  lab_.update();
  while (request_.plan.endFrame && lab_.classroom && (lab_.classroom->isChecking() || lab_.code.isTrying())) {
    glfwWaitEventsTimeout(kIdleSeconds);
    lab_.update();
  }
  if (!request_.plan.screenshot.empty()) {
    const RenderStatus& status = lab_.status;
    writePng(request_.plan.screenshot, screenshot(),
             formatPreset(
                 presetOfPicture(*status.configuration, status.framesRun, status.samples, status.meanDt)));
  }
  summary.firstFrameMs = firstPictureMs_.value_or(summary.firstFrameMs);
  for (const auto& [name, ms] : spentMs_) summary.windowMs[name] = ms / draws_;
  summary.framesShown = picturesShown_;
  return summary;
}

}  // namespace ks
