#include "gl/shared_display.h"

#include "gl/context_properties.h"
#include "gl/geometry_renderer.h"
#include "gl/point_renderer.h"
#include "gl/shared_allocator.h"
#include "opencl/driver_error.h"

namespace ks {
namespace {

// Some drivers report success at every call and still share nothing.
void selfTest(SharedAllocator& allocator) {
  ComputeContext& compute = allocator.compute();
  constexpr Size kSize{16, 8};
  const auto count = static_cast<cl_uint>(kSize.pixels());
  std::vector<cl_uint> expected(count);
  for (cl_uint i = 0; i < count; ++i) expected[i] = 0x9E3779B9U * (i + 1);
  std::vector<cl_uint> seen(count);
  const auto write = [&](const char* kernel, const cl::Memory& memory) {
    compute.launchGuarded("self-test", compute.standardKernel("sharing_test.cl", kernel).with(memory, count),
                          {count});
  };

  const DeviceArray vertices = allocator.allocateVertices({Scalar::UInt}, {count});
  allocator.withVertexBuffers([&] { write("write_pattern", vertices.buffer()); });
  allocator.requireSharing();
  glBindBuffer(GL_ARRAY_BUFFER, allocator.vertexBufferOf(vertices));
  glGetBufferSubData(GL_ARRAY_BUFFER, 0, vertices.bytes(), seen.data());
  if (seen != expected)
    throw SharingError("the self-test failed: OpenGL did not see what a kernel wrote to a shared buffer");

  const SharedTexture target(compute.context(), kSize);
  allocator.withTexture(target, [&] { write("paint_pattern", target.image); });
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

  void showPicture(const Painter& paint, const Framing& framing) override {
    allocator_.requireSharing();
    const SharedTexture& target = unusedTarget(framing.size);
    allocator_.withTexture(target, [&] { paint(&target.image); });
    // Events order only this thread's GL context, and the window has another.
    if (allocator_.syncMode() == SyncMode::Events) {
      compute().finish();
      glFinish();
    }
    if (framing.isShown) mailbox_.post({target.texture, framing});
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
    if (framing.isShown) mailbox_.post({target.texture, framing});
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

class SharedRasterizer final : public Rasterizer {
 public:
  explicit SharedRasterizer(SharedAllocator& allocator) : allocator_(allocator) {}

  bool isSoftware() const override { return renderer_.isSoftware(); }
  void build(const std::vector<DrawShaders>& shaders) override { renderer_.build(shaders); }

  void draw(const DrawList& list, const DeviceArray& layer) override {
    allocator_.requireSharing();
    allocator_.compute().timeline().timeOnHost({"draw geometry", Activity::Draw}, [&] {
      renderer_.draw(list, [&](const DrawBuffer& buffer) { return allocator_.vertexBufferOf(buffer.array); });
      renderer_.readLayerInto(allocator_.vertexBufferOf(layer));
      glFinish();
    });
  }

 private:
  SharedAllocator& allocator_;
  GeometryRenderer renderer_;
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
    backend.rasterizer = std::make_unique<SharedRasterizer>(*allocator);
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
