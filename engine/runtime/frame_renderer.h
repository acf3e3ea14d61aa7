// Makes the picture out of what a scene's passes have left: splats its points, averages its samples, maps its
// tones, and hands it to the display.
#pragma once

#include "render/backend.h"
#include "render/post_processor.h"
#include "render/splatter.h"
#include "runtime/buffer_set.h"

namespace ks {

class FrameRenderer {
 public:
  FrameRenderer(Backend& backend, BufferSet& buffers)
      : backend_(backend), buffers_(buffers), post_(*backend.compute), splatter_(*backend.compute) {}

  int samples() const { return post_.samples(); }
  void restartSamples() { post_.restart(); }
  // `runPasses` draws one more. `paintsScreen` says whether a pass writes `screen`, here and below.
  void addSample(const Configuration& configuration, bool paintsScreen,
                 const std::function<void()>& runPasses);
  // Fills `screen` from the one that it has replaced.
  void stretchScreen(const DeviceArray& old) { post_.stretch(old, screen()); }

  void present(const Configuration& configuration);
  // The mean of the samples so far.
  const DeviceArray& light(const Configuration& configuration, bool paintsScreen);
  Bitmap readPicture(const Configuration& configuration, bool paintsScreen, Alpha alpha);

  const DeviceArray& screen() { return buffers_.at(kScreen).current; }

 private:
  void splatPoints(const Configuration& configuration, bool paintsScreen);
  PointCloud pointCloud(const Configuration& configuration);

  Backend& backend_;
  BufferSet& buffers_;
  PostProcessor post_;
  Splatter splatter_;
};

}  // namespace ks
