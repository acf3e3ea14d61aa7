// The `shared` transport: particle buffers are GL vertex buffers and the picture is a GL texture.
// Nothing crosses the host. If a sharing call fails, the particles move to plain memory and work goes on, so
// that none is lost; the next show then throws the SharingError.
#pragma once

#include <optional>

#include "gl/picture_mailbox.h"
#include "gl/point_renderer.h"
#include "gl/shared_objects.h"

namespace ks {

class SharedPresenter final : public Presenter {
 public:
  // Throws a SharingError unless the driver offers the device and a self-test passes.
  static std::unique_ptr<SharedPresenter> create(const Device& device, PictureMailbox& mailbox);

  SharedPresenter(const Device& device, std::vector<cl_context_properties> properties,
                  PictureMailbox& mailbox);

  Transport transport() const override { return Transport::Shared; }
  DeviceArray allocateVertices(ElementType type, const Shape& shape) override;
  void withVertexBuffers(const std::function<void()>& work) override;
  void showPicture(const DeviceArray& rgba, const Framing& framing) override;
  void showPoints(const PointCloud& cloud, const Look& look, const Framing& framing) override;

 private:
  enum class Holder { Gl, OpenCl };

  void selfTest();
  void stopSharing(const SharingError& cause, Holder holder);
  void requireSharing() const;
  void fill(const SharedTexture& target, const DeviceArray& rgba);
  SharedTexture& unusedTarget(Size size);
  GLuint vertexBufferOf(const DeviceArray& array) const;

  PictureMailbox& mailbox_;
  Handover handover_;
  std::string failure_;
  std::vector<std::weak_ptr<SharedBuffer>> vertexBuffers_;
  TargetPool<SharedTexture> targets_;
  std::optional<PointRenderer> pointRenderer_;
};

}  // namespace ks
