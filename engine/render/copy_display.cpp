#include "render/copy_display.h"

namespace ks {
namespace {

// One slot of the sink, and the reads that are on their way into it.
class StagingFrame {
 public:
  explicit StagingFrame(ComputeContext& compute) : compute_(compute) {}
  ~StagingFrame() { unpin(); }

  void begin(const HostFrame& next, FrameSink& sink) {
    frame = next;
    filled_ = 0;

    const bool isResized = frame.bytes() != memory_.size();
    if (isResized) unpin();
    const std::span<std::byte> memory = sink.memory(frame.slot, frame.bytes());
    if (!isResized || memory.empty()) return;
    // While it is mapped, a GPU can use DMA straight to these pages.
    pinned_ = cl::Buffer(compute_.context(), CL_MEM_USE_HOST_PTR, memory.size(), memory.data());
    mapped_ =
        compute_.queue().enqueueMapBuffer(pinned_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, memory.size());
    memory_ = memory;
  }

  // Returns at once.
  void append(const DeviceArray& array, std::size_t bytes) {
    if (bytes == 0) return;
    std::byte* into = memory_.data() + std::exchange(filled_, filled_ + bytes);
    compute_.record({"copy to host", Activity::Copy, bytes}, [&](cl::Event* event) {
      compute_.queue().enqueueReadBuffer(array.buffer(), CL_FALSE, 0, bytes, into, nullptr, event);
    });
  }

  HostFrame frame;

 private:
  void unpin() {
    if (mapped_)
      clEnqueueUnmapMemObject(compute_.queue()(), pinned_(), std::exchange(mapped_, nullptr), 0, nullptr,
                              nullptr);
    clFinish(compute_.queue()());
    pinned_ = cl::Buffer();
    memory_ = {};
  }

  ComputeContext& compute_;
  std::span<std::byte> memory_;
  std::size_t filled_ = 0;
  cl::Buffer pinned_;
  void* mapped_ = nullptr;
};

class CopyDisplay final : public Display {
 public:
  CopyDisplay(ComputeContext& compute, FrameSink& sink)
      : compute_(compute), sink_(sink), staging_{StagingFrame(compute), StagingFrame(compute)} {}

  Transport transport() const override { return Transport::Copy; }

  void showPicture(const Painter& paint, const Framing& framing) override {
    const DeviceArray rgba = paint(nullptr);
    StagingFrame& staging = begin({framing});
    staging.append(rgba, rgba.bytes());
    send(staging);
  }

  void showPoints(const PointCloud& cloud, const ToneMapping& toneMapping, const Framing& framing) override {
    const HostFrame::Points points{
        std::min(cloud.positions.length(), cloud.colors.value_or(cloud.positions).length()),
        cloud.positions.type,
        cloud.colors ? std::optional(cloud.colors->type) : std::nullopt,
        cloud.toClip,
        cloud.light,
        toneMapping};
    StagingFrame& staging = begin({framing, points});
    staging.append(cloud.positions, points.positionBytes());
    if (cloud.colors) staging.append(*cloud.colors, points.colorBytes());
    send(staging);
  }

 private:
  StagingFrame& begin(HostFrame frame) {
    frame.slot = nextSlot_;
    staging_.at(nextSlot_).begin(frame, sink_);
    return staging_.at(nextSlot_);
  }

  void send(const StagingFrame& staging) {
    compute_.finish();
    sink_.show(staging.frame);
    nextSlot_ = 1 - nextSlot_;
  }

  ComputeContext& compute_;
  FrameSink& sink_;
  std::array<StagingFrame, 2> staging_;

  int nextSlot_ = 0;
};

}  // namespace

Backend makeCopyBackend(const Device& device, FrameSink& sink) {
  Backend backend(device);
  backend.display = std::make_unique<CopyDisplay>(*backend.compute, sink);
  return backend;
}

}  // namespace ks
