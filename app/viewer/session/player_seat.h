// One place where a window's Player can live. Where frames are copied that is a worker, so that no kernel can
// reach the window. Shared GL objects cannot cross processes, so with those it is this process.
#pragma once

#include "viewer/session/surface.h"
#include "worker/player_requests.h"
#include "worker/worker.h"

namespace ks {

class PlayerSeat {
 public:
  explicit PlayerSeat(Surface& surface) : surface_(surface) {
    player_.emplace([&surface](const Device& device) { return surface.share(device); });
  }
  // `reason` says why frames are copied.
  PlayerSeat(Surface& surface, const std::string& program, std::string reason)
      : surface_(surface), reason_(std::move(reason)) {
    worker_.emplace(WorkerOptions{.program = program, .streams = ProcessOptions::Streams::Inherit});
  }

  Transport transport() const { return player_ ? Transport::Shared : Transport::Copy; }
  const std::string& reason() const { return reason_; }
  // Null where frames are shared.
  Worker* worker() { return worker_ ? &*worker_ : nullptr; }

  template <typename Request>
  typename Request::Reply call(const Request& request, CallOptions options) {
    if (player_) return request.run(*player_, options.cancel);
    // An exception must not cut a call short, or its reply would be taken for the next one's.
    std::exception_ptr uploadError;
    options.onFrame = [&](const HostFrame& frame, std::span<const std::byte> bytes) {
      try {
        std::ranges::move(surface_.upload(frame, bytes), std::back_inserter(uploads_));
      } catch (const std::exception&) {
        uploadError = std::current_exception();
      }
    };
    auto reply = worker_->call(request, options);
    if (uploadError) std::rethrow_exception(uploadError);
    return reply;
  }

  // What the uploads took, since the last call.
  std::vector<Span> takeUploadSpans() { return std::exchange(uploads_, {}); }

 private:
  Surface& surface_;
  std::string reason_;
  std::optional<Player> player_;
  std::optional<Worker> worker_;
  std::vector<Span> uploads_;
};

}  // namespace ks
