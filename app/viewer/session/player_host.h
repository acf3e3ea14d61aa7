// Keeps a window's scene playing. It seats the Player where the transport needs it, moves the simulation when
// that changes, and after a worker's death goes on from the last good controls and checkpoint.
// It belongs to the render thread.
#pragma once

#include "base/task.h"
#include "viewer/session/player_seat.h"

namespace ks {

struct HostOptions {
  std::string program;  // the kernelscope executable, if that is not the one running
  // For a frame of the user's own code. The shipped scenes may take as long as they need.
  double userSeconds = 5;
  double shippedSeconds = kNoTimeLimit;
  bool recovers = true;     // if not, there are no trials or checkpoints either
  bool savesState = false;  // at the end, so that even a shipped scene needs checkpoints
};

struct PlayerStatus {
  std::shared_ptr<const Configuration> configuration;  // null until the first scene plays
  Usage usage;
  std::vector<Diagnostic> warnings;
  Transport transport = Transport::None;
  std::string reason;  // why frames are copied
  PlayerProgress progress;

  // The preset for a PNG of the picture as it stands.
  Preset preset() const;
};

// Whether its state is small enough to copy unasked.
bool isSmallEnoughToKeep(const Configuration& configuration);

// Whether two controls differ in no more than the pointer, which moves all the time, and the fit, which is
// not the user's.
bool differOnlyInPointer(const Controls& one, Controls other);

class PlayerHost {
 public:
  struct Recovery {
    Diagnostic problem;
    Controls controls;  // that it died with
    // Resumed: it was killed from outside. TakenBack: earlier controls are playing. Halted: these controls
    // fail only after a time, or no others have worked.
    enum class Outcome { Resumed, TakenBack, Halted } outcome;
  };

  PlayerHost(Surface& surface, HostOptions options) : surface_(surface), options_(std::move(options)) {}

  // For the calls from now on. See CallOptions.
  void setInterruptions(std::stop_token cancel, std::function<bool()> abandons);
  // Readies a worker for the edits to come.
  void expectEdits();

  // If it refuses, the old scene plays on. Where frames are shared, the user's code is first tried in a
  // worker: when it is new, and if `isFragile` also at each new size or whole number.
  void apply(const Controls& controls, bool isFragile = false);
  void catchUp(const CatchUp& request);
  FrameReport draw(const DrawFrame& request);
  // Shows the last frame now, and adds what that took to its report.
  void flush(FrameReport& report);

  // After a WorkerFailure nothing is playing until recover().
  template <typename Request>
  typename Request::Reply call(const Request& request) {
    if (!isPlaying()) throw std::runtime_error("no scene is playing");
    return callOn(*seat_, request, status_.configuration->controls);
  }

  bool isPlaying() const { return seat_ && isApplied_; }
  bool needsRecovery() { return failure_ || (isPlaying() && seat_->worker() && seat_->worker()->hasEnded()); }
  Recovery recover();
  const PlayerStatus& status() const { return status_; }

 private:
  struct Checkpoint {
    Controls controls;
    RestoreSnapshot state;
  };
  // Where a run began, if that was not at its setup.
  struct Beginning {
    Controls controls;
    CatchUp request;
  };
  struct Death {
    WorkerFailure failure;
    Controls controls;
  };

  template <typename Request>
  typename Request::Reply callOn(PlayerSeat& seat, const Request& request, const Controls& controls) {
    try {
      return seat.call(request, optionsFor(controls));
    } catch (const WorkerFailure& failure) {
      if (&seat == seat_.get()) failure_.emplace(Death{failure, controls});
      dropIfEnded();
      throw;
    } catch (const Cancelled&) {
      dropIfEnded();
      throw;
    }
  }

  CallOptions optionsFor(const Controls& controls) const;
  void dropIfEnded();
  std::string whyCopy(const Controls& controls);
  void moveTo(const Controls& controls, const std::string& copyReason);
  void applyOn(PlayerSeat& seat, const Controls& controls);
  void tryFirst(const Controls& controls, bool isFragile);
  void noteSoundFrame();
  void takeCheckpoint();

  Surface& surface_;
  HostOptions options_;
  CallOptions interruptions_;
  std::unique_ptr<PlayerSeat> seat_;
  bool isApplied_ = false;
  PlayerStatus status_;
  std::optional<Worker> trials_;
  bool isWarm_ = false;

  std::optional<Death> failure_;
  std::optional<Controls> good_;  // the last that ran a few frames
  int soundFrames_ = 0;           // with the controls that are playing
  std::optional<Checkpoint> checkpoint_;
  std::optional<Beginning> beginning_;
  double nextCheckpointMs_ = 0;
  std::optional<Stopwatch> sinceKilled_;
};

}  // namespace ks
