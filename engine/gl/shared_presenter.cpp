#include "gl/shared_presenter.h"

#include <cstdlib>

#include "gl/context_properties.h"

namespace ks {
namespace {

Handover chooseHandover(const Device& device) {
  const char* wanted = std::getenv("KS_GL_EVENT");
  const bool refused = wanted && *wanted == '0';
  return device.has("cl_khr_gl_event") && !refused ? Handover::Events : Handover::Finish;
}

}  // namespace

std::unique_ptr<SharedPresenter> SharedPresenter::create(const Device& device, PictureMailbox& mailbox) {
  if (const std::string refusal = whyNotOffered(device); !refusal.empty()) throw SharingError(refusal);
  if (!device.hasImages)
    throw SharingError(fmt::format("{} has no images, so it cannot write to a texture", device.name));
  try {
    auto presenter =
        std::make_unique<SharedPresenter>(device, sharingProperties(currentGlContext().value()), mailbox);
    presenter->selfTest();
    return presenter;
  } catch (const cl::Error& error) {
    throw SharingError(describe(error));
  }
}

SharedPresenter::SharedPresenter(const Device& device, std::vector<cl_context_properties> properties,
                                 PictureMailbox& mailbox)
    : Presenter(device, std::move(properties)), mailbox_(mailbox), handover_(chooseHandover(device)) {}

// Some drivers report success at every call and still share nothing.
void SharedPresenter::selfTest() {
  constexpr Size kSize{16, 8};
  const auto count = static_cast<cl_uint>(kSize.pixels());
  std::vector<cl_uint> expected(count);
  for (cl_uint i = 0; i < count; ++i) expected[i] = 0x9E3779B9U * (i + 1);
  std::vector<cl_uint> seen(count);
  Kernel& writePattern = compute().standardKernel("sharing_test.cl", "write_pattern");
  const auto write = [&](const DeviceArray& words) {
    compute().launchGuarded("self-test", writePattern.with(words.buffer(), count), words.shape);
  };

  const DeviceArray vertices = allocateVertices({Scalar::UInt}, {count});
  withVertexBuffers([&] { write(vertices); });
  glBindBuffer(GL_ARRAY_BUFFER, vertexBufferOf(vertices));
  glGetBufferSubData(GL_ARRAY_BUFFER, 0, vertices.bytes(), seen.data());
  if (seen != expected)
    throw SharingError("the self-test failed: OpenGL did not see what a kernel wrote to a shared buffer");

  const DeviceArray pixels = compute().allocate({Scalar::UInt}, {count});
  const SharedTexture target(compute().context(), kSize);
  write(pixels);
  fill(target, pixels);
  seen.assign(count, 0);
  glBindTexture(GL_TEXTURE_2D, target.texture->id());
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, seen.data());
  if (seen != expected)
    throw SharingError("the self-test failed: OpenGL did not see what OpenCL wrote to a shared texture");
}

DeviceArray SharedPresenter::allocateVertices(ElementType type, const Shape& shape) {
  DeviceArray array{type, shape};
  const auto shared =
      std::make_shared<SharedBuffer>(compute().context(), std::max(array.bytes(), type.bytes()));
  array.storage = std::shared_ptr<cl::Buffer>(shared, &shared->memory);
  vertexBuffers_.push_back(shared);
  return array;
}

void SharedPresenter::withVertexBuffers(const std::function<void()>& work) {
  std::erase_if(vertexBuffers_, [](const auto& buffer) { return buffer.expired(); });
  std::vector<cl::Memory> objects;
  for (const auto& buffer : vertexBuffers_) objects.push_back(buffer.lock()->memory);
  SharedScope scope(compute(), std::move(objects), handover_);
  work();
  scope.giveBack();
}

void SharedPresenter::showPicture(const DeviceArray& rgba, const Framing& framing) {
  const SharedTexture& target = unusedTarget(framing.size);
  fill(target, rgba);
  // Events order only this thread's GL context, and the window has another.
  if (handover_ == Handover::Events) {
    compute().finish();
    glFinish();
  }
  mailbox_.post({target.texture, framing});
}

void SharedPresenter::showPoints(const PointCloud& cloud, const Look& look, const Framing& framing) {
  if (!pointRenderer_) pointRenderer_.emplace();
  const SharedTexture& target = unusedTarget(framing.size);
  compute().timeline().timeOnHost({"draw points", Activity::Draw}, [&] {
    pointRenderer_->draw(cloud, vertexBufferOf(cloud.positions),
                         cloud.colors ? vertexBufferOf(*cloud.colors) : 0, look, *target.texture);
    glFinish();
  });
  mailbox_.post({target.texture, framing});
}

void SharedPresenter::fill(const SharedTexture& target, const DeviceArray& rgba) {
  const Size size = target.texture->size();
  const std::array<std::size_t, 3> corner{0, 0, 0};
  const std::array<std::size_t, 3> extent{static_cast<std::size_t>(size.width),
                                          static_cast<std::size_t>(size.height), 1};
  compute().queue().flush();  // the frame's kernels can run while we acquire
  SharedScope scope(compute(), {target.image}, handover_);
  compute().record({"to texture"}, [&](cl::Event* event) {
    compute().queue().enqueueCopyBufferToImage(rgba.buffer(), target.image, 0, corner, extent, nullptr,
                                               event);
  });
  scope.giveBack();
}

SharedTexture& SharedPresenter::unusedTarget(Size size) {
  return targets_.unused(size, mailbox_,
                         [&] { return std::make_unique<SharedTexture>(compute().context(), size); });
}

GLuint SharedPresenter::vertexBufferOf(const DeviceArray& array) const {
  for (const auto& weak : vertexBuffers_) {
    if (const auto buffer = weak.lock(); buffer && &buffer->memory == array.storage.get())
      return buffer->vertices.id();
  }
  throw std::logic_error("the buffer was not made by allocateVertices");
}

}  // namespace ks
