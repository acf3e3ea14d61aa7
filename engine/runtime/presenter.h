// Where finished frames go. A Presenter owns the compute context, because whether OpenCL can share with GL
// is settled when that context is made. This base class is the one with no window: it shows nothing.
#pragma once

#include <functional>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <memory>
#include <optional>
#include <string>

#include "compute/compute_context.h"
#include "runtime/controls.h"

namespace ks {

enum class Transport { None, Shared, Copy };

inline const char* transportName(Transport transport) {
  return transport == Transport::Shared ? "shared" : transport == Transport::Copy ? "copy" : "none";
}

// A failure of sharing itself, after which copying may still work.
class SharingError : public DeviceError {
 public:
  using DeviceError::DeviceError;
};

// How light becomes display values.
struct Look {
  Tonemap tonemap = Tonemap::Clamp;
  float exposure = 1;
  float bloom = 0;
};

struct PointCloud {
  DeviceArray positions;              // float2, or float4 whose w is ignored
  std::optional<DeviceArray> colors;  // uchar4 or float4, as light from 0 to 1
  glm::mat4 toClip{1};
  glm::vec3 light{1};  // what one white point adds to its pixel
};

// What a picture shows, so that the window can place it while the view moves on.
struct Framing {
  Size size;
  View view;
};

class Presenter {
 public:
  explicit Presenter(const Device& device, std::vector<cl_context_properties> properties = {})
      : compute_(device, std::move(properties)) {}
  virtual ~Presenter() = default;

  ComputeContext& compute() { return compute_; }
  virtual Transport transport() const { return Transport::None; }
  // Why the transport is `copy`.
  virtual std::string reason() const { return ""; }

  // Memory for a scene's buffer.
  virtual DeviceArray allocate(ElementType type, const Shape& shape) {
    return compute_.allocate(type, shape);
  }
  // Memory that showPoints() can draw. OpenCL may touch it only inside withVertexBuffers().
  virtual DeviceArray allocateVertices(ElementType type, const Shape& shape) {
    return compute_.allocate(type, shape);
  }
  virtual void withVertexBuffers(const std::function<void()>& work) { work(); }

  // A frame reaches the window by the next show or flush(), whichever comes first.
  virtual void showPicture(const DeviceArray& /*rgba*/, const Framing& /*framing*/) {}
  virtual void showPoints(const PointCloud& /*cloud*/, const Look& /*look*/, const Framing& /*framing*/) {}
  virtual void flush() {}

 private:
  ComputeContext compute_;
};

// `fallbackReason`, if not empty, says why sharing has already failed and must not be tried again.
using PresenterFactory = std::function<std::unique_ptr<Presenter>(const Device&, TransportChoice,
                                                                  const std::string& fallbackReason)>;

}  // namespace ks
