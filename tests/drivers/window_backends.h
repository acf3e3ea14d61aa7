// Both transports in this one process, so that the test layer can watch and fail each call.
#pragma once

#include "gl/frame_uploader.h"
#include "gl/shared_display.h"

namespace ks::test {

class WindowBackends final : public FrameSink {
 public:
  std::function<Backend(const Device&)> of(TransportChoice transport) {
    return [this, transport](const Device& device) {
      return transport == TransportChoice::Copy ? makeCopyBackend(device, *this)
                                                : makeSharedBackend(device, mailbox);
    };
  }

  std::span<std::byte> memory(int slot, std::size_t bytes) override {
    slots_.at(slot).resize(bytes);
    return slots_.at(slot);
  }
  void show(const HostFrame& frame) override { uploads = uploader_.upload(frame, slots_.at(frame.slot)); }

  PictureMailbox mailbox;
  std::vector<Span> uploads;  // of the last frame

 private:
  FrameUploader uploader_{mailbox};
  std::array<std::vector<std::byte>, 2> slots_;
};

}  // namespace ks::test
