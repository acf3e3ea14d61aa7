#include "viewer/render_thread.h"

#include "gl/window_presenters.h"
#include "viewer/window.h"

namespace ks {
namespace {

// After a stall the simulation slows down instead of leaping.
constexpr double kLongestDt = 1.0 / 20;
// Past this, holding a frame back to overlap its copy would be felt as lag.
constexpr double kLongestOverlappedMs = 25;

// Makes a context current for one scope.
struct CurrentContext {
  explicit CurrentContext(GLFWwindow* context) { glfwMakeContextCurrent(context); }
  ~CurrentContext() {
    glfwMakeContextCurrent(nullptr);
    glfwPostEmptyEvent();
  }
};

}  // namespace

RenderThread::RenderThread(GLFWwindow* context, PictureMailbox& mailbox, RunPlan plan, RenderRequest first)
    : mailbox_(mailbox),
      plan_(std::move(plan)),
      wanted_(first),
      current_(std::move(first)),
      meter_(!plan_.trace.empty()),
      ended_(std::async(std::launch::async, &RenderThread::run, this, context)) {}

RenderThread::~RenderThread() {
  stop();
  if (ended_.valid()) ended_.wait();
}

void RenderThread::submit(const RenderRequest& request) {
  const std::lock_guard lock(mutex_);
  if (request == wanted_) return;
  wanted_ = request;
  busy_ = true;
  wake_.notify_one();
}

void RenderThread::pictureTaken() {
  const std::lock_guard lock(mutex_);
  wake_.notify_one();
}

RenderNews RenderThread::takeNews() {
  const std::lock_guard lock(mutex_);
  return std::exchange(news_, {});
}

void RenderThread::enqueue(Task task) {
  const std::lock_guard lock(mutex_);
  tasks_.push_back(std::move(task));
  busy_ = true;
  wake_.notify_one();
}

void RenderThread::perform(const std::function<std::string(Player&)>& work) {
  ++savesPending_;
  enqueue([this, work](Player& player) {
    try {
      notify({work(player)});
    } catch (const std::exception& error) {
      notify(noticeOf(error));
    }
    --savesPending_;
  });
}

void RenderThread::stop() {
  const std::lock_guard lock(mutex_);
  stopping_ = true;
  wake_.notify_one();
}

bool RenderThread::hasEnded(double waitSeconds) const {
  return ended_.wait_for(std::chrono::duration<double>(waitSeconds)) == std::future_status::ready;
}

RunSummary RenderThread::run(GLFWwindow* context) {
  const CurrentContext current(context);
  Player player(windowPresenters(mailbox_), [this] {
    const std::lock_guard lock(mutex_);
    Controls newest = wanted_.controls;
    newest.pointer = current_.controls.pointer;  // merely moving the pointer cancels nothing
    return !isScripted() && configuration_ && (stopping_ || newest != current_.controls);
  });
  RunPlan start = plan_;
  start.controls = current_.controls;
  start.start(player);
  publish(player);

  std::deque<Task> tasks;
  std::optional<Stopwatch> sinceFirstFrame;
  while (waitForWork(player, tasks)) {
    follow(player);
    switchRecording();
    if (!player.isReady()) continue;
    try {
      if (!tasks.empty()) {
        for (const Task& task : std::exchange(tasks, {})) task(player);
        player.discardTimeline();
      }
      if (wantsFrame(player))
        renderFrame(player);
      else if (!hasFramesToDraw(player))
        player.flush();
    } catch (const std::exception& error) {
      // The window outlives a lost device, and says so once.
      if (isScripted()) throw;
      if (!std::exchange(halted_, true)) fail(error, false);
    }
    publish(player);
    if (framesDrawn_ > 0 && !sinceFirstFrame) sinceFirstFrame.emplace();
  }

  const double elapsedMs = sinceFirstFrame ? sinceFirstFrame->elapsedMs() : 0;
  if (video_) video_->commit();  // before anything that needs the device
  if (!player.isReady()) throw std::runtime_error("the window was closed with no scene playing");
  player.flush();
  for (const Task& task : tasks) task(player);  // a picture asked for just before quitting
  plan_.writeDumps(player);
  if (!plan_.trace.empty()) writeTrace(plan_.trace, meter_.trace());
  RunSummary summary = meter_.summary(player);
  // The whole interval between frames, not only the time inside them.
  if (isScripted() && framesDrawn_ > 1) summary.msPerFrame = elapsedMs / (framesDrawn_ - 1);
  return summary;
}

bool RenderThread::waitForWork(const Player& player, std::deque<Task>& tasks) {
  if (isScripted() && framesDrawn_ >= *plan_.endFrame) return false;
  std::unique_lock lock(mutex_);
  while (!stopping_ && wanted_ == current_ && tasks_.empty() && !wantsFrame(player)) {
    if (!mailbox_.hasMail()) {
      busy_ = false;
      lastFrameStartMs_.reset();
    }
    wake_.wait(lock);
  }
  current_ = wanted_;
  for (Task& task : std::exchange(tasks_, {})) tasks.push_back(std::move(task));
  return !stopping_;
}

void RenderThread::follow(Player& player) {
  RunPlan now = plan_;
  now.controls = current_.controls;
  try {
    const Controls controls = now.controlsAt(framesDrawn_);
    if (!player.isReady() || controls != player.configuration().controls) halted_ = false;
    player.apply(controls);
    if (std::exchange(caughtUpRestart_, controls.restarts) == controls.restarts) return;
    for (int frame = 1; frame < current_.catchUpFrames && !player.isSuperseded(); ++frame) player.skipFrame();
  } catch (const Superseded&) {
    // Newer controls are waiting.
  } catch (const std::exception& error) {
    if (isScripted()) throw;
    fail(error, true);
  }
}

bool RenderThread::hasFramesToDraw(const Player& player) const {
  if (!player.isReady() || halted_) return false;
  return isScripted() || (video_ && !current_.paused) || stepsDone_ != current_.steps ||
         player.hasWork(current_.paused);
}

void RenderThread::renderFrame(Player& player) {
  const double startMs = nowMs();
  const double sinceLast = lastFrameStartMs_ ? (startMs - *lastFrameStartMs_) / 1000 : kFixedDt;
  lastFrameStartMs_ = startMs;
  const bool stepping = stepsDone_ != current_.steps;
  if (stepping) ++stepsDone_;
  try {
    if (current_.paused && !stepping)
      player.advance(0);
    else if (isScripted() || video_)
      player.renderFrame(std::max(1, plan_.samples));
    else
      player.advance(stepping ? kFixedDt : std::clamp(sinceLast, 1e-6, kLongestDt));
    ++framesDrawn_;
    if (!hasFramesToDraw(player) || player.lastFrame().wallMs > kLongestOverlappedMs) player.flush();
  } catch (const std::exception& error) {
    if (isScripted()) throw;
    halted_ = true;
    return fail(error, false);
  }
  std::fflush(stdout);  // kernels' printf
  meter_.add(player.lastFrame());
  if (video_ && (!current_.paused || stepping)) record(player);
  const std::lock_guard lock(mutex_);
  news_.frames.push_back({player.lastFrame(), player.framesRun(), player.plotValues()});
}

void RenderThread::record(Player& player) {
  try {
    const Bitmap picture = player.readPicture();
    if (video_->accepts(picture.size)) return video_->add(picture);
    video_->commit();
    stopRecording({fmt::format("The picture's size changed, so {} ends here", recording_.string())});
  } catch (const std::exception& error) {
    stopRecording(noticeOf(error));
  }
}

void RenderThread::stopRecording(Notice reason) {
  video_.reset();
  notify(std::move(reason));
  const std::lock_guard lock(mutex_);
  news_.recordingStopped = true;
}

void RenderThread::switchRecording() {
  if (current_.recordTo == recording_) return;
  const fs::path finished = std::exchange(recording_, current_.recordTo);
  try {
    if (video_) {
      video_->commit();
      notify({"Saved " + finished.string()});
    }
    video_.reset();
    if (!recording_.empty()) video_.emplace(recording_);
  } catch (const std::exception& error) {
    stopRecording(noticeOf(error));
  }
}

void RenderThread::publish(Player& player) {
  if (!player.isReady()) return;
  if (!configuration_ || configuration_->controls != player.configuration().controls) {
    configuration_ = std::make_shared<const Configuration>(player.configuration());
  }
  RenderStatus status{configuration_,
                      player.usage(),
                      player.warnings(),
                      player.presenter().transport(),
                      player.presenter().reason(),
                      player.rendererName(),
                      player.framesRun(),
                      player.samplesTaken(),
                      player.meanDt()};
  const std::lock_guard lock(mutex_);
  news_.status = std::move(status);
}

void RenderThread::fail(const std::exception& error, bool refused) {
  const std::lock_guard lock(mutex_);
  news_.failures.push_back({current_.controls, diagnosticsOf(error), refused});
  glfwPostEmptyEvent();
}

void RenderThread::notify(Notice notice) {
  const std::lock_guard lock(mutex_);
  news_.notices.push_back(std::move(notice));
  glfwPostEmptyEvent();
}

}  // namespace ks
