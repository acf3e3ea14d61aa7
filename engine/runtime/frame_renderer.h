// Makes the picture out of what a scene's passes have left: splats its points, lays its geometry over them,
// averages its samples, maps its tones, and hands it to the display.
#pragma once

#include "render/backend.h"
#include "render/point_race.h"
#include "render/post_processor.h"
#include "render/splatter.h"
#include "runtime/buffer_set.h"
#include "runtime/geometry.h"

namespace ks {

// What a picture is made from, besides the buffers.
struct FrameContext {
  const Configuration& configuration;
  bool paintsScreen = false;  // whether a pass writes `screen`
  FrameTime time;
};

class FrameRenderer {
 public:
  FrameRenderer(Backend& backend, BufferSet& buffers)
      : backend_(backend),
        buffers_(buffers),
        post_(*backend.compute),
        splatter_(*backend.compute),
        geometry_(backend, buffers),
        race_(backend) {}

  Geometry& geometry() { return geometry_; }
  // Whether OpenGL would draw the scene's points sooner than the splatter.
  bool pointsAreFaster(const Configuration& configuration);

  int samples() const { return post_.samples(); }
  void restartSamples() {
    post_.restart();
    presented_.reset();
  }
  // `runPasses` draws one more.
  void addSample(const FrameContext& frame, const std::function<void()>& runPasses);
  // Fills `screen` from the one that it has replaced.
  void stretchScreen(const DeviceArray& old) { post_.stretch(old, screen()); }

  void present(const FrameContext& frame);
  // The mean of the samples so far. With geometry that cannot be drawn, it and the next throw a DeviceError.
  const DeviceArray& light(const FrameContext& frame);
  Bitmap readPicture(const FrameContext& frame, Alpha alpha);

  const DeviceArray& screen() { return buffers_.at(kScreen).current; }

 private:
  // Runs `first`, and then draws all that the kernels do not.
  void draw(const FrameContext& frame, bool splats, const std::function<void()>& first);
  // `screen`, with any geometry laid over it.
  const DeviceArray& latestSample(const FrameContext& frame);
  void requireGl(const Configuration& configuration) const;
  PointCloud pointCloud(const Configuration& configuration);

  Backend& backend_;
  BufferSet& buffers_;
  PostProcessor post_;
  Splatter splatter_;
  Geometry geometry_;
  PointRace race_;
  DeviceArray composed_;
  // What present() left in device memory, which a film would otherwise have worked out twice.
  struct Presented {
    DeviceArray pixels;
    ToneMapping toneMapping;
    std::uint64_t commands = 0;  // it holds only until the next
  };
  std::optional<Presented> presented_;
  // Put off for as long as may be, so that one acquire serves it and the tone map.
  bool isLayerPending_ = false;
};

}  // namespace ks
