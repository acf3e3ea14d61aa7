#include "gl/copy_presenter.h"

namespace ks {

HostMirror::~HostMirror() {
  unmap();
}

void HostMirror::fetch(ComputeContext& compute, const DeviceArray& array) {
  if (size_ != array.bytes() || !mapped_) {
    unmap();
    queue_ = compute.queue();
    size_ = array.bytes();
    // Mapped once and then read into, which lets a GPU use DMA straight to these pages.
    const std::size_t room = std::max<std::size_t>(size_, 1);
    pinned_ = cl::Buffer(compute.context(), CL_MEM_ALLOC_HOST_PTR, room);
    mapped_ = queue_.enqueueMapBuffer(pinned_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, room);
  }
  arrived_ = {};
  if (size_ == 0) return;
  arrived_ = compute.record({"copy to host", Activity::Copy, size_}, [&](cl::Event* event) {
    queue_.enqueueReadBuffer(array.buffer(), CL_FALSE, 0, size_, mapped_, nullptr, event);
  });
}

const void* HostMirror::bytes() const {
  if (arrived_()) arrived_.wait();
  return mapped_;
}

void HostMirror::unmap() {
  if (!mapped_) return;
  clEnqueueUnmapMemObject(queue_(), pinned_(), std::exchange(mapped_, nullptr), 0, nullptr, nullptr);
  clFinish(queue_());
}

void CopyPresenter::showPicture(const DeviceArray& rgba, const Framing& framing) {
  Parcel& parcel = spareParcel();
  parcel.data.fetch(compute(), rgba);
  parcel.framing = framing;
  parcel.cloud.reset();
  send(parcel);
}

void CopyPresenter::showPoints(const PointCloud& cloud, const Look& look, const Framing& framing) {
  Parcel& parcel = spareParcel();
  parcel.data.fetch(compute(), cloud.positions);
  if (cloud.colors) parcel.colors.fetch(compute(), *cloud.colors);
  parcel.framing = framing;
  parcel.look = look;
  parcel.cloud = cloud;
  parcel.cloud->positions.storage.reset();
  if (cloud.colors) parcel.cloud->colors->storage.reset();
  send(parcel);
}

// While the device works on this frame, the one before goes up to GL.
void CopyPresenter::send(Parcel& parcel) {
  compute().queue().flush();
  flush();
  pending_ = &parcel;
}

void CopyPresenter::flush() {
  if (!pending_) return;
  const Parcel& parcel = *std::exchange(pending_, nullptr);
  const Size size = parcel.framing.size;
  const Target& target = targets_.unused(
      size, mailbox_, [&] { return std::make_unique<Target>(Target{std::make_shared<GlTexture>(size)}); });
  const void* bytes = parcel.data.bytes();
  if (parcel.cloud) {
    drawPoints(parcel, *target.texture);
  } else {
    compute().timeline().timeOnHost({"copy to GL", Activity::Copy, parcel.data.size()}, [&] {
      target.texture->upload(bytes);
      glFinish();
    });
  }
  mailbox_.post({target.texture, parcel.framing});
}

void CopyPresenter::drawPoints(const Parcel& parcel, const GlTexture& target) {
  const auto upload = [&](const GlBuffer& buffer, const HostMirror& mirror) {
    const void* bytes = mirror.bytes();
    compute().timeline().timeOnHost({"copy to GL", Activity::Copy, mirror.size()}, [&] {
      glBindBuffer(GL_ARRAY_BUFFER, buffer.id());
      glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(mirror.size()), bytes, GL_STREAM_DRAW);
    });
  };
  upload(positions_, parcel.data);
  if (parcel.cloud->colors) upload(colors_, parcel.colors);
  if (!pointRenderer_) pointRenderer_.emplace();
  compute().timeline().timeOnHost({"draw points", Activity::Draw}, [&] {
    pointRenderer_->draw(*parcel.cloud, positions_.id(), colors_.id(), parcel.look, target);
    glFinish();
  });
}

}  // namespace ks
