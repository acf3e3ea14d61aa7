// Drives the Player on a thread of its own, so that the window stays alive however slow the scene is.
// The window says what it wants with submit() and hears back through takeNews().
#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>

#include "gl/picture_mailbox.h"
#include "inputs/video_writer.h"
#include "runtime/run_meter.h"
#include "runtime/run_plan.h"
#include "viewer/notice.h"

struct GLFWwindow;

namespace ks {

struct RenderRequest {
  Controls controls;
  bool paused = false;
  int steps = 0;          // raising it runs one frame while paused
  int catchUpFrames = 0;  // run at once after the next restart
  fs::path recordTo;

  bool operator==(const RenderRequest&) const = default;
};

struct RenderStatus {
  std::shared_ptr<const Configuration> configuration;  // null until the first scene plays
  Usage usage;
  std::vector<Diagnostic> warnings;
  Transport transport = Transport::None;
  std::string reason;
  std::string renderer;
  std::uint32_t framesRun = 0;
  int samples = 0;
  double meanDt = 0;
};

struct RenderNews {
  struct Frame {
    FrameReport report;
    std::uint32_t number = 0;
    std::vector<float> plotValues;
  };
  struct Failure {
    Controls controls;
    std::vector<Diagnostic> diagnostics;
    bool refused = false;  // the controls were not taken, and the old ones still hold
  };

  std::optional<RenderStatus> status;
  std::vector<Frame> frames;
  std::vector<Failure> failures;
  std::vector<Notice> notices;
  bool recordingStopped = false;
};

class RenderThread {
 public:
  // With `plan.endFrame`, frames are repeatable and the thread ends after the last, or at the first error.
  RenderThread(GLFWwindow* context, PictureMailbox& mailbox, RunPlan plan, RenderRequest first);
  ~RenderThread();

  void submit(const RenderRequest& request);
  // Call after collecting a picture: the next frame waits for that.
  void pictureTaken();
  RenderNews takeNews();
  bool isBusy() const { return busy_; }
  bool hasSavesPending() const { return savesPending_ > 0; }

  // Runs `work(Player&)` between two frames.
  template <typename Work>
  auto ask(Work work) {
    auto task =
        std::make_shared<std::packaged_task<std::invoke_result_t<Work, Player&>(Player&)>>(std::move(work));
    enqueue([task](Player& player) { (*task)(player); });
    return task->get_future();
  }
  // The same, for work whose result, or failure, is a message for the user.
  void perform(const std::function<std::string(Player&)>& work);

  void stop();
  bool hasEnded(double waitSeconds = 0) const;
  // Once it has ended: its summary, or the error that ended it.
  RunSummary result() { return ended_.get(); }

 private:
  using Task = std::function<void(Player&)>;

  RunSummary run(GLFWwindow* context);
  bool waitForWork(const Player& player, std::deque<Task>& tasks);
  void follow(Player& player);
  bool hasFramesToDraw(const Player& player) const;
  bool wantsFrame(const Player& player) const {
    // A counted run does not wait for the display, which then shows the newest frame each time it can.
    return (isScripted() || !mailbox_.hasMail()) && hasFramesToDraw(player);
  }
  void renderFrame(Player& player);
  void record(Player& player);
  void stopRecording(Notice reason);
  void switchRecording();
  void publish(Player& player);
  void fail(const std::exception& error, bool refused);
  void enqueue(Task task);
  void notify(Notice notice);
  bool isScripted() const { return plan_.endFrame.has_value(); }

  PictureMailbox& mailbox_;
  const RunPlan plan_;

  std::mutex mutex_;  // guards the next four
  RenderRequest wanted_;
  std::deque<Task> tasks_;
  RenderNews news_;
  bool stopping_ = false;
  std::condition_variable wake_;
  std::atomic<bool> busy_ = true;
  std::atomic<int> savesPending_ = 0;

  // The render thread's own.
  RenderRequest current_;
  std::shared_ptr<const Configuration> configuration_;
  int stepsDone_ = 0;
  int framesDrawn_ = 0;
  int caughtUpRestart_ = -1;
  bool halted_ = false;
  std::optional<double> lastFrameStartMs_;
  fs::path recording_;
  std::optional<VideoWriter> video_;
  RunMeter meter_;

  std::future<RunSummary> ended_;
};

}  // namespace ks
