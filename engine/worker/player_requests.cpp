#include "worker/player_requests.h"

#include "batch/frame_loop.h"
#include "worker/server.h"

namespace ks {
namespace {

PlayerProgress progressOf(const Player& player) {
  return {player.framesRun(), player.samplesTaken(), player.meanDt()};
}

// Keeps the work of reading out of the next frame's report.
template <typename Result>
Result betweenFrames(Player& player, Result result) {
  player.discardTimeline();
  return result;
}

bool tryControls(const TryControls& trial) {
  constexpr int kFrames = 3;
  constexpr double kEnoughMs = 40;
  Controls controls = trial.controls;
  controls.transport = TransportChoice::Auto;
  controls.renderer = Renderer::Splat;
  Player player;
  player.apply(controls);
  const auto goesOn = [&](int frame) {
    return frame < 2 || player.lastFrame().wallMs < kEnoughMs ? FrameAction::Draw : FrameAction::Stop;
  };
  FrameLoop{.end = kFrames, .samples = 1, .before = goesOn}.run(player);
  return true;
}

template <typename... Requests>
void serveEach(WorkerServer& server, Player& player) {
  (server.on<Requests>([&](const Requests& request) { return request.run(player, server.stopToken()); }),
   ...);
}

}  // namespace

ApplyControls::Reply ApplyControls::run(Player& player, const std::stop_token& stop) const {
  // The same code must stay the same scene, or going back to it after a refusal would count as an edit.
  Controls wanted = controls;
  const ScenePtr playing = player.isReady() ? player.configuration().controls.scene : nullptr;
  if (playing && playing->files() == wanted.scene->files() && playing->borrowed == wanted.scene->borrowed)
    wanted.scene = playing;
  player.apply(wanted, stop);
  Reply reply{player.configuration(), player.usage(), player.warnings(), progressOf(player)};
  reply.configuration.controls = {};
  return reply;
}

PlayerProgress CatchUp::run(Player& player, const std::stop_token& stop) const {
  player.setFixedDt(dt);
  if (!snapshot.empty()) {
    // At the size that it was saved at, and then through a resize like any other.
    const Controls wanted = player.configuration().controls;
    Controls saved = wanted;
    saved.size = readSnapshotPreset(snapshot).size.value_or(wanted.size);
    player.apply(saved);
    try {
      player.restore(readSnapshot(snapshot, player.configuration(), player.usage()));
    } catch (const InputError&) {
      player.apply(wanted);
      throw;
    }
    player.apply(wanted);
  }
  loadBuffers(player, loads);
  FrameLoop{.end = frames,
            .before = [&](int) { return stop.stop_requested() ? FrameAction::Stop : FrameAction::Skip; }}
      .run(player);
  return betweenFrames(player, progressOf(player));
}

DrawFrame::Reply DrawFrame::run(Player& player, const std::stop_token& stop) const {
  if (repeatableSamples > 0) {
    player.setFixedDt(dt);
    player.renderFrame(repeatableSamples);
  } else {
    player.advance(dt, stop);
  }
  return {player.lastFrame(), progressOf(player)};
}

bool FlushFrame::run(Player& /*player*/, const std::stop_token& /*stop*/) const {
  return true;
}

Bitmap ReadPicture::run(Player& player, const std::stop_token& /*stop*/) const {
  return betweenFrames(player, player.readPicture(alpha));
}

HostArray ReadBuffer::run(Player& player, const std::stop_token& /*stop*/) const {
  return betweenFrames(player, player.readBuffer(name));
}

Inspection Inspect::run(Player& player, const std::stop_token& /*stop*/) const {
  return betweenFrames(player, inspect(player, query));
}

Snapshot TakeSnapshot::run(Player& player, const std::stop_token& /*stop*/) const {
  return betweenFrames(player, player.snapshot(withScreen));
}

PlayerProgress RestoreSnapshot::run(Player& player, const std::stop_token& /*stop*/) const {
  player.restore(snapshot);
  return progressOf(player);
}

void servePlayer(WorkerServer& server, Player& player) {
  serveEach<ApplyControls, CatchUp, DrawFrame, FlushFrame, ReadPicture, ReadBuffer, Inspect, TakeSnapshot,
            RestoreSnapshot>(server, player);
  server.on<TryControls>(tryControls);
}

}  // namespace ks
