// What a window asks of its Player. Each request runs the same in this process, through run(), as in a
// worker.
#pragma once

#include "batch/run_plan.h"
#include "runtime/inspection.h"
#include "runtime/snapshot.h"
#include "worker/encoding.h"

namespace ks {

class WorkerServer;

struct PlayerProgress {
  std::uint32_t framesRun = 0;
  int samples = 0;
  double meanDt = 0;
};

struct ApplyControls {
  struct Reply {
    Configuration configuration;  // without its controls
    Usage usage;
    std::vector<Diagnostic> warnings;
    PlayerProgress progress;
  };

  Controls controls;
  Reply run(Player& player, const std::stop_token& stop) const;
};

// Brings a scene that has just been set up to where a file says that it was.
struct CatchUp {
  using Reply = PlayerProgress;

  fs::path snapshot;
  std::vector<BufferFile> loads;
  int frames = 0;
  double dt = kFixedDt;
  Reply run(Player& player, const std::stop_token& stop) const;
};

struct DrawFrame {
  struct Reply {
    FrameReport report;
    PlayerProgress progress;
  };

  double dt = 0;
  int repeatableSamples = 0;  // 0: Player::advance. Otherwise Player::renderFrame
  Reply run(Player& player, const std::stop_token& stop) const;
};

// Asks for nothing; but like any request, it has the last frame passed to the window.
struct FlushFrame {
  using Reply = bool;
  Reply run(Player& player, const std::stop_token& stop) const;
};

struct ReadPicture {
  using Reply = Bitmap;

  Alpha alpha = Alpha::Show;
  Reply run(Player& player, const std::stop_token& stop) const;
};

struct ReadBuffer {
  using Reply = HostArray;

  std::string name;
  Reply run(Player& player, const std::stop_token& stop) const;
};

struct Inspect {
  using Reply = Inspection;

  InspectionQuery query;
  Reply run(Player& player, const std::stop_token& stop) const;
};

struct TakeSnapshot {
  using Reply = Snapshot;

  bool withScreen = true;
  Reply run(Player& player, const std::stop_token& stop) const;
};

struct RestoreSnapshot {
  using Reply = PlayerProgress;

  Snapshot snapshot;
  Reply run(Player& player, const std::stop_token& stop) const;
};

// Only for a worker: runs the setup and a few frames on a Player of its own, which also fills the kernel
// cache.
struct TryControls {
  using Reply = bool;

  Controls controls;
};

// Has the server answer all of these. `player` shows its frames through that server.
void servePlayer(WorkerServer& server, Player& player);

KS_FIELDS(Value, numbers, text)
KS_FIELDS(BufferLayout, type, shape, pingpong)
KS_FIELDS(Configuration, controls, device, parameters, canvas, tile, layouts, contents, digests, drawsPoints,
          types)
KS_FIELDS(Usage, inSetup, inFrames, written, writtenInFrames, moves)
KS_FIELDS(Span, name, activity, hostBytes, startMs, durationMs, onDevice)
KS_FIELDS(KernelReport, name, group, localBytes, privateBytes, unit, work)
KS_FIELDS(FrameReport, startMs, wallMs, spans, kernels, plotValues, sourceSpans)
KS_FIELDS(BufferFile, buffer, path, digest, isFromPreset)
KS_FIELDS(Snapshot, clock, buffers)
KS_FIELDS(InspectionQuery, buffer, lane, firstRow, wantsOverview, pixel)
KS_FIELDS(Statistics, minimum, maximum, nans, infinities, histogram)
KS_FIELDS(Overview, elements, width, skip)
KS_FIELDS(Inspection, query, layout, statistics, rows, overview, atPixel)
KS_FIELDS(ApplyControls, controls)
KS_FIELDS(ApplyControls::Reply, configuration, usage, warnings, progress)
KS_FIELDS(CatchUp, snapshot, loads, frames, dt)
KS_FIELDS(DrawFrame::Reply, report, progress)
KS_FIELDS(ReadBuffer, name)
KS_FIELDS(Inspect, query)
KS_FIELDS(RestoreSnapshot, snapshot)
KS_FIELDS(TryControls, controls)

}  // namespace ks
