// The `copy` transport: the same GL objects as `shared`, filled through mapped memory. One frame's upload
// overlaps the next frame's kernels. It makes no sharing call at all.
#pragma once

#include <array>
#include <optional>

#include "gl/picture_mailbox.h"
#include "gl/point_renderer.h"

namespace ks {

// A snapshot of a device buffer on its way to the host.
class HostMirror {
 public:
  ~HostMirror();
  // Returns at once.
  void fetch(ComputeContext& compute, const DeviceArray& array);
  // Waits for the bytes. They stay valid until the next fetch.
  const void* bytes() const;
  std::size_t size() const { return size_; }

 private:
  void unmap();

  cl::CommandQueue queue_;
  cl::Buffer pinned_;
  std::size_t size_ = 0;
  void* mapped_ = nullptr;
  cl::Event arrived_;
};

class CopyPresenter final : public Presenter {
 public:
  CopyPresenter(const Device& device, PictureMailbox& mailbox, std::string reason)
      : Presenter(device), mailbox_(mailbox), reason_(std::move(reason)) {}

  Transport transport() const override { return Transport::Copy; }
  std::string reason() const override { return reason_; }
  void showPicture(const DeviceArray& rgba, const Framing& framing) override;
  void showPoints(const PointCloud& cloud, const Look& look, const Framing& framing) override;
  void flush() override;

 private:
  struct Target {
    std::shared_ptr<const GlTexture> texture;
  };
  struct Parcel {
    HostMirror data;  // pixels, or positions
    HostMirror colors;
    Framing framing;
    std::optional<PointCloud> cloud;  // only its description, with no memory
    Look look;
  };

  Parcel& spareParcel() { return parcels_[pending_ == parcels_.data() ? 1 : 0]; }
  void send(Parcel& parcel);
  void drawPoints(const Parcel& parcel, const GlTexture& target);

  PictureMailbox& mailbox_;
  std::string reason_;
  std::array<Parcel, 2> parcels_;
  Parcel* pending_ = nullptr;
  TargetPool<Target> targets_;
  GlBuffer positions_;
  GlBuffer colors_;
  std::optional<PointRenderer> pointRenderer_;
};

}  // namespace ks
