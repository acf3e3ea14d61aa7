#include "gl/shared_display.h"

#include "gl/context_properties.h"
#include "gl/point_renderer.h"
#include "gl/shared_allocator.h"
#include "opencl/driver_error.h"

namespace ks {
namespace {

void fillTexture(const SharedAllocator& allocator, const SharedTexture& target, const DeviceArray& rgba) {
  ComputeContext& compute = allocator.compute();
  const Size size = target.texture->size();
  const std::array<std::size_t, 3> corner{0, 0, 0};
  const std::array<std::size_t, 3> extent{static_cast<std::size_t>(size.width),
                                          static_cast<std::size_t>(size.height), 1};
  compute.queue().flush();  // the frame's kernels can run while we acquire
  SharedScope scope(compute, {target.image}, allocator.syncMode());
  try {
    compute.record({"to texture"}, [&](cl::Event* event) {
      compute.queue().enqueueCopyBufferToImage(rgba.buffer(), target.image, 0, corner, extent, nullptr,
                                               event);
    });
  } catch (const cl::Error& error) {
    throw SharingError(describeCall(error));
  }
  scope.release();
}

// Some drivers report success at every call and still share nothing.
void selfTest(SharedAllocator& allocator) {
  ComputeContext& compute = allocator.compute();
  constexpr Size kSize{16, 8};
  const auto count = static_cast<cl_uint>(kSize.pixels());
  std::vector<cl_uint> expected(count);
  for (cl_uint i = 0; i < count; ++i) expected[i] = 0x9E3779B9U * (i + 1);
  std::vector<cl_uint> seen(count);
  Kernel& writePattern = compute.standardKernel("sharing_test.cl", "write_pattern");
  const auto write = [&](const DeviceArray& words) {
    compute.launchGuarded("self-test", writePattern.with(words.buffer(), count), words.shape);
  };

  const DeviceArray vertices = allocator.allocateVertices({Scalar::UInt}, {count});
  allocator.withVertexBuffers([&] { write(vertices); });
  allocator.requireSharing();
  glBindBuffer(GL_ARRAY_BUFFER, allocator.vertexBufferOf(vertices));
  glGetBufferSubData(GL_ARRAY_BUFFER, 0, vertices.bytes(), seen.data());
  if (seen != expected)
    throw SharingError("the self-test failed: OpenGL did not see what a kernel wrote to a shared buffer");

  const DeviceArray pixels = compute.allocate({Scalar::UInt}, {count});
  const SharedTexture target(compute.context(), kSize);
  write(pixels);
  fillTexture(allocator, target, pixels);
  seen.assign(count, 0);
  glBindTexture(GL_TEXTURE_2D, target.texture->id());
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, seen.data());
  if (seen != expected)
    throw SharingError("the self-test failed: OpenGL did not see what OpenCL wrote to a shared texture");
}

class SharedDisplay final : public Display {
 public:
  SharedDisplay(SharedAllocator& allocator, PictureMailbox& mailbox)
      : allocator_(allocator), mailbox_(mailbox) {}

  Transport transport() const override { return Transport::Shared; }

  void showPicture(const DeviceArray& rgba, const Framing& framing) override {
    allocator_.requireSharing();
    const SharedTexture& target = unusedTarget(framing.size);
    fillTexture(allocator_, target, rgba);
    // Events order only this thread's GL context, and the window has another.
    if (allocator_.syncMode() == SyncMode::Events) {
      compute().finish();
      glFinish();
    }
    mailbox_.post({target.texture, framing});
  }

  void showPoints(const PointCloud& cloud, const ToneMapping& toneMapping, const Framing& framing) override {
    allocator_.requireSharing();
    if (!pointRenderer_) pointRenderer_.emplace();
    const SharedTexture& target = unusedTarget(framing.size);
    compute().timeline().timeOnHost({"draw points", Activity::Draw}, [&] {
      pointRenderer_->draw(cloud, allocator_.vertexBufferOf(cloud.positions),
                           cloud.colors ? allocator_.vertexBufferOf(*cloud.colors) : 0, toneMapping,
                           *target.texture);
      glFinish();
    });
    mailbox_.post({target.texture, framing});
  }

 private:
  ComputeContext& compute() const { return allocator_.compute(); }

  SharedTexture& unusedTarget(Size size) {
    return targets_.unused(size, mailbox_,
                           [&] { return std::make_unique<SharedTexture>(compute().context(), size); });
  }

  SharedAllocator& allocator_;
  PictureMailbox& mailbox_;
  TargetPool<SharedTexture> targets_;
  std::optional<PointRenderer> pointRenderer_;
};

}  // namespace

Backend makeSharedBackend(const Device& device, PictureMailbox& mailbox) {
  if (const std::string refusal = whyNotOffered(device); !refusal.empty()) throw SharingError(refusal);
  if (!device.hasImages)
    throw SharingError(fmt::format("{} has no images, so it cannot write to a texture", device.name));
  try {
    Backend backend(device, sharingProperties(currentGlContext().value()));
    auto allocator = std::make_unique<SharedAllocator>(*backend.compute);
    selfTest(*allocator);
    backend.display = std::make_unique<SharedDisplay>(*allocator, mailbox);
    backend.allocator = std::move(allocator);
    return backend;
  } catch (const cl::Error& error) {
    throw SharingError(fmt::format("{}: {}", describeMismatch(device), describeCall(error)));
  }
}

std::string whyNotSharingHere(const Device& device) try {
  PictureMailbox unused;
  makeSharedBackend(device, unused);
  return "";
} catch (const SharingError& error) {
  return error.what();
}

}  // namespace ks
