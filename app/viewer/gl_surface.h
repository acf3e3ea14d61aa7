// The window's Surface: a second GL context, and the mailbox through which its pictures reach the first.
#pragma once

#include "gl/frame_uploader.h"
#include "viewer/session/surface.h"

struct GLFWwindow;

namespace ks {

class GlSurface final : public Surface {
 public:
  GlSurface(GLFWwindow* context, PictureMailbox& mailbox) : context_(context), mailbox_(mailbox) {}

  void wake() override;
  bool hasUnshownPicture() const override { return mailbox_.hasMail(); }
  void attach() override;
  void detach() override;
  std::string whyNotOffered(const Device& device) override;
  Backend share(const Device& device) override;
  std::vector<Span> upload(const HostFrame& frame, std::span<const std::byte> bytes) override {
    return uploader_->upload(frame, bytes);
  }

 private:
  GLFWwindow* context_;
  PictureMailbox& mailbox_;
  std::optional<FrameUploader> uploader_;
};

}  // namespace ks
