// Where finished frames go.
#pragma once

#include <kernelscope/view.h>

#include <functional>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <memory>
#include <optional>
#include <string>

#include "opencl/compute_context.h"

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

// In the order of tone_map.cl and tone_map.frag.
enum class ToneCurve { ClampChannels, Filmic, ClampKeepingHue };

// How light becomes display values.
struct ToneMapping {
  ToneCurve curve = ToneCurve::ClampChannels;
  float exposure = 1;
  float bloom = 0;
  std::optional<Alpha> alpha;  // none for an opaque scene

  bool operator==(const ToneMapping&) const = default;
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
  std::string scene;
  bool isShown = true;  // if not, it is drawn only to be timed
};

// Maps a frame's tones into a texture, or with none into uchar4 pixels, which it returns.
using Painter = std::function<DeviceArray(const cl::Image* texture)>;

// As it is, it is the display of a run with no window, and shows nothing.
class Display {
 public:
  virtual ~Display() = default;

  virtual Transport transport() const { return Transport::None; }

  virtual void showPicture(const Painter& paint, const Framing& /*framing*/) { paint(nullptr); }
  virtual void showPoints(const PointCloud& /*cloud*/, const ToneMapping& /*toneMapping*/,
                          const Framing& /*framing*/) {}
};

}  // namespace ks
