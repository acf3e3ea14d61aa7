// Drives a PlayerHost on a thread of its own, so that the window stays alive however slow the scene is.
// The window says what it wants with submit() and hears back through takeNews().
#pragma once

#include <condition_variable>
#include <future>

#include "viewer/session/player_host.h"
#include "viewer/session/recorder.h"

namespace ks {

struct RenderRequest {
  Controls controls;
  bool paused = false;
  int steps = 0;                       // raising it runs one frame while paused
  std::map<std::string, int> presses;  // of each button; raising it turns that on for one frame
  fs::path recordTo;
  bool isFragile = false;  // a student's code
  bool expectsEdits = false;
  // After the next restart: the state to go on from, then loads, then frames to run at once.
  fs::path catchUpSnapshot;
  std::vector<BufferFile> catchUpLoads;
  int catchUpFrames = 0;

  bool operator==(const RenderRequest&) const = default;
};

struct RenderNews {
  struct Frame {
    FrameReport report;
    std::uint32_t number = 0;
  };
  struct Failure {
    // Refused: the controls were not taken, and the old ones hold. Halted: no more frames run for now.
    enum class Outcome { Refused, Halted };

    Controls controls;
    std::vector<Diagnostic> diagnostics;
    Outcome outcome = Outcome::Refused;
  };

  std::optional<PlayerStatus> status;
  std::vector<Frame> frames;
  std::vector<Failure> failures;
  std::vector<Notice> notices;
  bool recordingStopped = false;
};

class RenderThread {
 public:
  // With `plan.endFrame`, frames are repeatable and the thread ends after the last, or at the first error.
  RenderThread(Surface& surface, HostOptions options, RunPlan plan, RenderRequest first);
  ~RenderThread() { stopAndWait(); }

  void submit(const RenderRequest& request);
  // Call after collecting a picture: the next frame waits for that.
  void pictureTaken();
  RenderNews takeNews();
  bool isBusy() const { return busy_; }
  bool hasSavesPending() const { return savesPending_ > 0; }

  // Runs `work(PlayerHost&)` between two frames.
  template <typename Work>
  auto ask(Work work) {
    auto task = std::make_shared<std::packaged_task<std::invoke_result_t<Work, PlayerHost&>(PlayerHost&)>>(
        std::move(work));
    enqueue([task](PlayerHost& host) { (*task)(host); });
    return task->get_future();
  }
  // The same, for work whose result, or failure, is a message for the user.
  void perform(const std::function<std::string(PlayerHost&)>& work);
  // With the files that the scene started from. Call it from such work, or once the thread has ended.
  Preset presetOf(const PlayerStatus& status) const {
    return origin_.withHistory(status.preset(), status.usage);
  }

  // The same, for a snapshot of that status.
  Preset presetOfSnapshot(PlayerStatus status) const;

  void stop();
  void stopAndWait();
  bool hasEnded(double waitSeconds = 0) const;
  // Once it has ended: its summary, or the error that ended it.
  RunSummary result() { return ended_.get(); }

 private:
  using Errand = std::function<void(PlayerHost&)>;
  using Outcome = RenderNews::Failure::Outcome;

  RunSummary run();
  RunSummary finish(PlayerHost& host);
  bool waitForWork(PlayerHost& host);
  bool isWorthAbandoning();
  void start(PlayerHost& host);
  void fitBeforeCounting(PlayerHost& host);
  void applyFitted(PlayerHost& host, const Controls& controls);
  void follow(PlayerHost& host);
  void catchUp(PlayerHost& host);
  void recover(PlayerHost& host);
  bool hasFramesToDraw(const PlayerHost& host) const;
  // Whether the controls that are playing hold a button that has had its frame.
  bool isPressSpent() const { return isPressing_ && pressesDone_ == current_.presses; }
  bool wantsFrame(const PlayerHost& host) const;
  void drawFrame(PlayerHost& host);
  bool hasErrands();
  void runErrands(PlayerHost& host);
  void fail(const PlayerHost& host, RenderNews::Failure failure);
  void hear(const std::optional<Recorder::Event>& event);
  void enqueue(Errand errand);
  void notify(Notice notice);
  bool awaitsFullSize() const {
    return fitter_.isCoarse() && current_.recordTo.empty() && !refused_ && !halted_;
  }
  bool isCounted() const { return plan_.endFrame.has_value(); }

  Surface& surface_;
  const HostOptions options_;
  const RunPlan plan_;

  std::mutex mutex_;  // guards the next six
  RenderRequest wanted_;
  std::deque<Errand> errands_;
  RenderNews news_;
  bool stopping_ = false;
  std::stop_source superseded_;
  std::optional<Stopwatch> sinceUnwanted_;  // of the run in progress
  std::condition_variable wake_;
  std::atomic<bool> busy_ = true;
  std::atomic<int> savesPending_ = 0;

  // The render thread's own.
  RenderRequest current_;
  RunPlan origin_;  // what the run in progress started from
  std::optional<Controls> refused_;
  bool halted_ = false;
  int stepsDone_ = 0;
  std::map<std::string, int> pressesDone_;
  bool isPressing_ = false;  // in the controls that are playing
  int framesDrawn_ = 0;
  int caughtUpRestart_ = -1;
  std::optional<double> lastFrameStartMs_;
  std::optional<Stopwatch> sinceFirstFrame_;
  Fitter fitter_;
  Recorder recorder_;
  RunMeter meter_;

  std::future<RunSummary> ended_;
};

}  // namespace ks
